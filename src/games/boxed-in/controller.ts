import { Body, Extension, Header, Middlewares, Post, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { Position } from '../../engine/position';
import { jsonBody } from '../../platform/http/body';
import { newSeed } from '../../platform/ids';
import { BaseGameController } from '../../play/base-controller';
import type { Game } from '../../play/wire';
import { dealChaser } from '../chaser/rules/deal';
import type { ChaserRequest } from '../chaser/wire';
import { resolveRoom } from './levels/rooms';
import type { RoomRequest } from './wire';

@Route('v1')
@Tags('Start')
@Middlewares(jsonBody)
export class StartController extends BaseGameController {
  /**
   * Starts a practice game in a room that you give, or on a stored level. Push a box onto every target to win.
   * A game made with a token is yours alone; without one, whoever knows its `id` can play it.
   * @summary Start a game of Boxed In
   */
  @Post('boxed-in/games')
  @SuccessResponse(201, 'The new game.')
  @Extension('x-errors', ['not-found', 'quota-exceeded'])
  createBoxedInGame(@Body() body: RoomRequest, @Header('Idempotency-Key') key?: string): Promise<Game> {
    return this.create('boxed-in/games', body, key, () =>
      resolveRoom(this.services.collections, this.caller, body),
    );
  }

  /**
   * Deals a practice game from a seed, or starts from a board that you give.
   * Arrest every target before your energy runs out.
   * @summary Start a game of CHASER
   */
  @Post('chaser/games')
  @SuccessResponse(201, 'The new game.')
  @Extension('x-errors', ['not-found', 'quota-exceeded'])
  createChaserGame(@Body() body: ChaserRequest, @Header('Idempotency-Key') key?: string): Promise<Game> {
    return this.create('chaser/games', body, key, () => dealChaser(body, { seed: body.seed ?? newSeed() }));
  }

  private async create(
    resource: string,
    body: object,
    key: string | undefined,
    deal: () => Position | Promise<Position>,
  ): Promise<Game> {
    const game = await this.services.games.create(
      this.caller,
      deal,
      this.idempotencyKey(key, resource, body),
    );
    this.setHeader('Location', `/v1/games/${game.origin.id}`);
    return this.game(game);
  }
}
