import {
  Body,
  Extension,
  Header,
  Middlewares,
  Path,
  Post,
  Query,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { Notation } from '../engine/notation';
import { jsonBody } from '../platform/http/body';
import { preconditionOf } from '../platform/http/headers';
import type { NoFields } from '../platform/http/wire';
import { BaseGameController } from './base-controller';
import type { GameCommand } from './game-command';
import { GameAction } from './records';
import type { MovesRequest, StepsRequest } from './request-wire';
import type { Game } from './wire';

@Route('v1/games/{id}')
@Tags('Play')
@Middlewares(jsonBody)
export class MovesController extends BaseGameController {
  /**
   * Presses keys in order, and stores all of them or none. `outcomes` says what each one did:
   * a blocked move is no error, and keys after the one that ends the game are skipped.
   * In a game for two, the opponent replies to each move before the next is made.
   * @summary Make moves
   */
  @Post('moves')
  @SuccessResponse(200, 'The game after the moves, with `outcomes`.')
  @Extension('x-errors', ['forbidden', 'game-over', 'out-of-keys', 'attempt-closed'])
  makeMoves(
    @Path() id: string,
    @Body() body: MovesRequest,
    @Header('If-Match') ifMatch?: string,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    const { moves, notation = Notation.Keys } = body;
    return this.submit(id, { action: GameAction.Moves, moves, notation }, { ifMatch, key, scene });
  }

  /**
   * Takes back logged moves, and with them CHASER's chance: the same move then has the same result.
   * It reopens a finished practice game. One undo takes back a quit, or a move and the opponent's reply.
   * @summary Undo moves
   */
  @Post('undo')
  @SuccessResponse(200, 'The game after the undo.')
  @Extension('x-errors', ['forbidden', 'nothing-to-undo', 'game-over', 'attempt-closed'])
  undoMoves(
    @Path() id: string,
    @Body() body?: StepsRequest,
    @Header('If-Match') ifMatch?: string,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    return this.submit(id, { action: GameAction.Undo, steps: body?.steps ?? 1 }, { ifMatch, key, scene });
  }

  /**
   * Plays undone moves again. A new logged move clears what could be redone.
   * @summary Redo moves
   */
  @Post('redo')
  @SuccessResponse(200, 'The game after the redo.')
  @Extension('x-errors', ['forbidden', 'nothing-to-redo', 'game-over', 'attempt-closed'])
  redoMoves(
    @Path() id: string,
    @Body() body?: StepsRequest,
    @Header('If-Match') ifMatch?: string,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    return this.submit(id, { action: GameAction.Redo, steps: body?.steps ?? 1 }, { ifMatch, key, scene });
  }

  /**
   * Goes back to turn 0 of the same deal, with nothing to undo or redo. The version still rises.
   * @summary Restart a game
   */
  @Post('restart')
  @SuccessResponse(200, 'The game as it was dealt.')
  @Extension('x-errors', ['forbidden', 'game-over', 'attempt-closed'])
  restartGame(
    @Path() id: string,
    @Body() _body?: NoFields,
    @Header('If-Match') ifMatch?: string,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    return this.submit(id, { action: GameAction.Restart }, { ifMatch, key, scene });
  }

  private async submit(
    gameId: string,
    command: GameCommand,
    { ifMatch, key, scene }: { ifMatch?: string; key?: string; scene?: boolean },
  ): Promise<Game> {
    const { game, outcomes } = await this.services.moves.submit({
      caller: this.caller,
      gameId,
      command,
      precondition: preconditionOf(ifMatch),
      idempotencyKey: this.idempotencyKey(key, `games/${gameId}/${command.action}`, command),
      commit: this.request.drill?.commitMove,
    });
    return this.game(game, scene, command.action === GameAction.Moves ? outcomes : undefined);
  }
}
