import {
  Body,
  Extension,
  Get,
  Header,
  Middlewares,
  Path,
  Post,
  Queries,
  Response,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { BaseController } from '../../platform/http/base-controller';
import { jsonBody } from '../../platform/http/body';
import type { NoFields } from '../../platform/http/wire';
import type { CourseServices } from '../services';
import {
  type Attempt,
  type AttemptList,
  type AttemptRequest,
  type AttemptsQuery,
  presentAttempt,
} from './wire';

@Route('v1')
@Tags('Attempts')
export class AttemptsController extends BaseController<CourseServices> {
  /**
   * Deals the assignment's games and starts the clock. Play them through the game routes, then finish the attempt.
   * It counts from now on, unless it is for practice. Staff may make practice attempts at any time.
   * @summary Start an attempt
   */
  @Post('assignments/{id}/attempts')
  @Security('bearer')
  @Middlewares(jsonBody)
  @SuccessResponse(201, 'The new attempt.')
  @Response<Attempt>(200, 'The attempt of this sort that you have open already.')
  @Extension('x-errors', ['forbidden', 'no-attempts-left', 'assignment-closed', 'quota-exceeded'])
  async startAttempt(
    @Path() id: string,
    @Body() body?: AttemptRequest,
    @Header('Idempotency-Key') key?: string,
  ): Promise<Attempt> {
    const practice = body?.practice ?? false;
    const idempotencyKey = this.idempotencyKey(key, `assignments/${id}/attempts`, { practice });
    const started = await this.services.attempts.start(this.member, id, practice, idempotencyKey);
    if (!started.isNew) this.setStatus(200);
    this.setHeader('Location', `/v1/attempts/${started.attempt.id}`);
    return presentAttempt(started);
  }

  /**
   * Closes its unfinished games and scores it. Finishing twice is harmless, with or without a key.
   * @summary Finish an attempt
   */
  @Post('attempts/{id}/finish')
  @Security('bearer')
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The attempt, with its marks and feedback.')
  async finishAttempt(
    @Path() id: string,
    @Body() _body?: NoFields,
    @Header('Idempotency-Key') key?: string,
  ): Promise<Attempt> {
    const idempotencyKey = this.idempotencyKey(key, `attempts/${id}/finish`, {});
    return presentAttempt(await this.services.attempts.finish(this.member, id, idempotencyKey));
  }

  /**
   * Its games and deadline, and once it has ended its marks and feedback.
   * @summary Get an attempt
   */
  @Get('attempts/{id}')
  @Security('bearer')
  @SuccessResponse(200, 'The attempt.')
  async getAttempt(@Path() id: string): Promise<Attempt> {
    return presentAttempt(await this.services.attempts.get(this.member, id));
  }

  /**
   * Your own attempts, practice ones included. Staff see everyone's, and tutors their sections'.
   * @summary List attempts
   */
  @Get('attempts')
  @Security('bearer')
  @SuccessResponse(200, 'A page of attempts.')
  listAttempts(@Queries() query: AttemptsQuery): Promise<AttemptList> {
    const filter = { assignmentId: query.assignmentId, owner: query.studentId };
    return this.page(query, (page) => this.services.attempts.list(this.member, filter, page), presentAttempt);
  }
}
