import {
  Body,
  Extension,
  Header,
  Middlewares,
  Post,
  Query,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { jsonBody } from '../../platform/http/body';
import { BaseGameController } from '../../play/base-controller';
import type { Game } from '../../play/wire';
import { Collections } from './levels/service';
import { BOXED_IN } from './rules/position';
import type { RoomRequest } from './wire';

@Route('v1')
@Tags('Start')
@Middlewares(jsonBody)
export class BoxedInController extends BaseGameController {
  /**
   * Starts a practice game in a room that you give, or on a stored level. Push a box onto every target to win.
   * A game made with a token is yours alone; without one, whoever knows its `id` can play it.
   * @summary Start a game of Boxed In
   */
  @Post('boxed-in/games')
  @SuccessResponse(201, 'The new game.')
  @Extension('x-errors', ['not-found', 'quota-exceeded'])
  createBoxedInGame(
    @Body() body: RoomRequest,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    return this.create(BOXED_IN, body, { key, scene }, () =>
      new Collections(this.services).resolveRoom(this.caller, body),
    );
  }
}
