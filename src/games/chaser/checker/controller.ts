import { Body, Middlewares, Post, Queries, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { GameContext } from '../../../engine/game-definition';
import type { PartsQuery, Report } from '../../../engine/report';
import { BaseController } from '../../../platform/http/base-controller';
import { jsonBody } from '../../../platform/http/body';
import { CHASER_JOBS } from '../task';
import type { RunsRequest } from './wire';

@Route('v1')
@Tags('Course functions')
export class ChaserCheckerController extends BaseController<GameContext> {
  /**
   * Judges what a console CHASER program printed by whether some run of the rules explains it,
   * and names each mistake with its turn and both boards.
   * @summary Check your CHASER program
   */
  @Post('chaser/check')
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The marks and feedback.')
  checkChaser(@Body() body: RunsRequest, @Queries() query: PartsQuery): Promise<Report> {
    return this.services.workers.general.run(CHASER_JOBS, 'markRuns', [body.runs, body.parts ?? query.parts]);
  }
}
