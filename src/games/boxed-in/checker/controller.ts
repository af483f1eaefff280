import type { Readable } from 'node:stream';
import { Body, Get, Middlewares, Post, Queries, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import type { GameContext } from '../../../engine/game-definition';
import { Notation } from '../../../engine/notation';
import type { PartsQuery, Report } from '../../../engine/report';
import { BaseController } from '../../../platform/http/base-controller';
import { jsonBody } from '../../../platform/http/body';
import { MEDIA } from '../../../platform/http/send-json';
import { newSeed } from '../../../platform/ids';
import { inSlices } from '../../../platform/slices';
import { BOXED_IN_JOBS } from '../levels/service';
import { evaluating, makeBox } from '../rules/functions';
import { parseMoves } from '../rules/notation';
import { initialiseRoom } from '../rules/room';
import type { EvaluateRequest, EvaluateResponse } from '../wire';
import { dealCases } from './cases';
import type { AnswersRequest, BoxQuery, CaseList, CasesQuery } from './wire';

@Route('v1')
@Tags('Course functions')
export class BoxedInCheckerController extends BaseController<GameContext> {
  /**
   * A rectangle edged with `#`, whose one, two or four middle cells are `X`. Each line ends in a newline.
   * @summary MakeBox
   */
  @Get('boxed-in/box')
  @SuccessResponse(200, 'The box.', 'text/plain')
  makeBox(@Queries() query: BoxQuery): Readable {
    return this.content(MEDIA.text, makeBox(query.width, query.height));
  }

  /**
   * Runs InitialiseRoom, then MakeMove or UndoMove for each key, then PrintRoom, LocatePerson and CheckGameOver.
   * Nothing is stored. Like MakeMove, it goes on after a win.
   * @summary Run the Boxed In functions
   */
  @Post('boxed-in/evaluate')
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'What each function gives.')
  evaluateRoom(@Body() body: EvaluateRequest): Promise<EvaluateResponse> {
    const room = initialiseRoom(body.layout, body.rows, body.cols);
    const keys = parseMoves(body.moves ?? '', Notation.Keys);
    return inSlices(evaluating(room, keys));
  }

  /**
   * Inputs for each of the course's functions. Run yours on them, in any language, and send the outputs to `/check`.
   * @summary Deal test cases for Boxed In
   */
  @Get('boxed-in/cases')
  @SuccessResponse(200, 'The cases.')
  dealCases(@Queries() query: CasesQuery): CaseList {
    const seed = query.seed ?? newSeed();
    return { seed, cases: dealCases(seed) };
  }

  /**
   * Marks your functions' outputs, and shows the smallest input on which each part fails. It is for testing yourself:
   * real marks come from the command `gridref check boxed-in`.
   * @summary Check your Boxed In functions
   */
  @Post('boxed-in/check')
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The marks and feedback.')
  checkBoxedIn(@Body() body: AnswersRequest, @Queries() query: PartsQuery): Promise<Report> {
    return this.services.workers.general.run(BOXED_IN_JOBS, 'markAnswers', [
      body.answers,
      body.parts ?? query.parts,
    ]);
  }
}
