import { Get, Path, Queries, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../../platform/http/base-controller';
import { type PageQuery, pageRequestOf } from '../../platform/http/wire';
import type { PlayServices } from '../base-controller';
import { type DrillRequestList, presentRequest, type RouteList } from './wire';

@Route('v1/games/{id}')
@Tags('Drills')
export class DrillsController extends BaseController<PlayServices> {
  /**
   * A `protocol` task marks how your client speaks HTTP. It deals one game for each drill, and this route gives the
   * 20 to 40 keys that win that game. Send them to `POST /v1/games/{id}/moves`, one key in each request. More keys
   * are refused with 422, and undo, redo and restart with 403. Any other game has no route, and answers 404.
   *
   * You pass a drill if the keys that its game accepted are exactly its route, and you kept its rule.
   * Each fault is certain to happen, at a secret turn.
   *
   * | Drill | What the server does | What to do |
   * | --- | --- | --- |
   * | `plain` | It behaves. | Send the keys in order. |
   * | `paging` | It gives the route in short pages, and one is empty. | Send `next` as `cursor` until it is null. |
   * | `economy` | It behaves. | Have no request refused, and send at most 5 beyond one for each key. |
   * | `unavailable` | It answers one move with 503 three times. | Wait, and send the move again. |
   * | `rate-limited` | It answers one move with 429 and `Retry-After: 2`. | Send this game nothing for 2 seconds. |
   * | `lost-answer` | It closes the connection twice: once after storing the move, and once before. A proxy shows this as 502. | Repeat the move with the same `Idempotency-Key` or `If-Match`, or read the game again. |
   * | `conflict` | It plays the next key itself, just as your move arrives. | Send `If-Match` with every move. After a 412, read the game and go on from its `turn`. |
   *
   * To try one by hand, press **Authorize** and give your token. Under **Attempts**, start an attempt with
   * `{"practice": true}`, and copy the `gameId` beside a `drill`. Fetch its route here, and send the keys under **Play**.
   * Then finish the attempt to read the feedback.
   * @summary Get the keys that win a drill
   */
  @Get('route')
  @SuccessResponse(200, 'A page of keys.')
  async getRoute(@Path() id: string, @Queries() query: PageQuery): Promise<RouteList> {
    const game = await this.services.games.get(this.caller, id);
    const page = await this.services.drills.route(game, pageRequestOf(query));
    this.request.drill?.notePage(page);
    return page;
  }

  /**
   * What a drill's owner sent to its game while the attempt was open, refused requests included, and what the server
   * did. The log keeps the first 200 requests, and after that only those at a fault or a first mistake.
   * Reading it does not count as a request to the game.
   * @summary List a drill's requests
   */
  @Get('requests')
  @SuccessResponse(200, 'A page of requests.')
  async listDrillRequests(@Path() id: string, @Queries() query: PageQuery): Promise<DrillRequestList> {
    const game = await this.services.games.get(this.caller, id);
    return this.page(query, (page) => this.services.drills.log(game, page), presentRequest);
  }
}
