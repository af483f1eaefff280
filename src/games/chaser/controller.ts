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
import { newSeed } from '../../platform/ids';
import { BaseGameController } from '../../play/base-controller';
import type { Game } from '../../play/wire';
import { dealChaser } from './rules/deal';
import { CHASER } from './rules/position';
import type { ChaserRequest } from './wire';

@Route('v1')
@Tags('Start')
@Middlewares(jsonBody)
export class ChaserController extends BaseGameController {
  /**
   * Deals a practice game from a seed, or starts from a board that you give.
   * Arrest every target before your energy runs out.
   * @summary Start a game of CHASER
   */
  @Post('chaser/games')
  @SuccessResponse(201, 'The new game.')
  @Extension('x-errors', ['not-found', 'quota-exceeded'])
  createChaserGame(
    @Body() body: ChaserRequest,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    return this.create(CHASER, body, { key, scene }, () =>
      dealChaser(body, { seed: body.seed ?? newSeed() }),
    );
  }
}
