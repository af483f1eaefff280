import {
  Body,
  Delete,
  Extension,
  Get,
  Middlewares,
  Patch,
  Path,
  Post,
  Put,
  Queries,
  Response,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { BaseController } from '../../app/base-controller';
import { isStaff } from '../../platform/caller';
import { documentBody, jsonBody } from '../../platform/http/body';
import { COST } from '../../platform/http/rate-limits';
import type { PageQuery } from '../../platform/http/wire';
import { slicePage } from '../../platform/paging';
import type { AssignmentChange, AssignmentDocument, ExtensionRequest } from './request-wire';
import {
  type Assignment,
  type AssignmentList,
  type ExtensionList,
  presentAssignment,
  presentExtension,
  type StudentExtension,
  type UploadedAssignment,
} from './wire';

@Route('v1/assignments')
@Tags('Assignments')
export class AssignmentsController extends BaseController {
  /**
   * The assignments that have opened, with your own deadline and attempts. Staff also see the upcoming ones.
   * @summary List assignments
   */
  @Get()
  @Security('bearer')
  @SuccessResponse(200, 'A page of assignments.')
  listAssignments(@Queries() query: PageQuery): Promise<AssignmentList> {
    return this.page(
      query,
      (page) => this.services.assignments.list(this.member, page),
      (assignment) => presentAssignment(assignment, isStaff(this.caller)),
    );
  }

  /**
   * Its tasks, and your own deadline and attempts.
   * @summary Get an assignment
   */
  @Get('{id}')
  @Security('bearer')
  @SuccessResponse(200, 'The assignment.')
  async getAssignment(@Path() id: string): Promise<Assignment> {
    return presentAssignment(await this.services.assignments.get(this.member, id), isStaff(this.caller));
  }

  /**
   * Reads YAML or JSON, and tries every task: a room that is unsolvable or already won, a par that cannot be found
   * or CHASER settings with no fair deal are refused now. The answer has each par, and for a `chase` task what
   * a path-finder and the starter would score.
   * @summary Set an assignment
   */
  @Post()
  @Security('bearer', ['staff'])
  @Middlewares(documentBody)
  @SuccessResponse(201, 'The new assignment.')
  @Extension('x-errors', ['already-exists'])
  // The body is not tsoa's to check, as it may be YAML. This only gets its schema into the OpenAPI file.
  @Response<AssignmentDocument>('default')
  async createAssignment(): Promise<UploadedAssignment> {
    this.spend(COST.upload);
    const { assignment, warnings, baselines } = await this.services.assignments.upload(
      this.member,
      this.upload,
    );
    this.setHeader('Location', `/v1/assignments/${assignment.id}`);
    const { tasks, ...settings } = await this.getAssignment(assignment.id);
    return {
      ...settings,
      tasks: tasks.map((task) => ({ ...task, baseline: baselines.get(task.id) })),
      warnings,
    };
  }

  /**
   * Moves a deadline, turns the leaderboard on, changes points or voids a task. Everyone is regraded at once.
   * @summary Change an assignment
   */
  @Patch('{id}')
  @Security('bearer', ['staff'])
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The assignment.')
  async changeAssignment(@Path() id: string, @Body() body: AssignmentChange): Promise<Assignment> {
    await this.services.assignments.change(this.member, id, body);
    return this.getAssignment(id);
  }

  /**
   * Removes it with its practice attempts, so that a corrected one can be set.
   * It is refused once any student has made a counted attempt.
   * @summary Delete an assignment
   */
  @Delete('{id}')
  @Security('bearer', ['staff'])
  @SuccessResponse(204, 'It is gone.')
  deleteAssignment(@Path() id: string): Promise<void> {
    return this.services.assignments.delete(this.member, id);
  }

  /**
   * The students who have a later deadline, more attempts or more time.
   * @summary List extensions
   */
  @Get('{id}/extensions')
  @Security('bearer', ['staff', 'tutor'])
  @SuccessResponse(200, 'A page of extensions.')
  async listExtensions(@Path() id: string, @Queries() query: PageQuery): Promise<ExtensionList> {
    const extensions = await this.services.assignments.extensions(this.member, id);
    return this.page(query, (page) => slicePage(page, extensions), presentExtension);
  }

  /**
   * Gives one student a later deadline, more attempts or more time. An attempt that they have open follows it.
   * @summary Give an extension
   */
  @Put('{id}/extensions/{studentId}')
  @Security('bearer', ['staff', 'tutor'])
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The extension.')
  async setExtension(
    @Path() id: string,
    @Path() studentId: string,
    @Body() body: ExtensionRequest,
  ): Promise<StudentExtension> {
    return presentExtension(await this.services.assignments.extend(this.member, id, studentId, body));
  }

  /**
   * Puts the student back on the usual terms. Attempts that they have made stay.
   * @summary Withdraw an extension
   */
  @Delete('{id}/extensions/{studentId}')
  @Security('bearer', ['staff', 'tutor'])
  @SuccessResponse(204, 'It is withdrawn.')
  deleteExtension(@Path() id: string, @Path() studentId: string): Promise<void> {
    return this.services.assignments.withdrawExtension(this.member, id, studentId);
  }
}
