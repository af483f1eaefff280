import type { Readable } from 'node:stream';
import { Extension, Get, Path, Queries, Route, Security, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../../app/base-controller';
import { COST } from '../../platform/http/rate-limits';
import { MEDIA } from '../../platform/http/send-json';
import type { PageQuery } from '../../platform/http/wire';
import { slicePage } from '../../platform/paging';
import {
  type GradeList,
  GradesFormat,
  type GradesQuery,
  type Leaderboard,
  presentGrade,
  presentLeaderboardEntry,
} from './wire';

@Route('v1/assignments/{id}')
@Tags('Assignments')
export class GradesController extends BaseController {
  /**
   * Every student's grade, as a list or as a file for a spreadsheet, Canvas or Moodle.
   * Attempts that have run out of time are scored first; practice attempts never count.
   * @summary Export grades
   */
  @Get('grades')
  @Security('bearer', ['staff', 'tutor'])
  @SuccessResponse(200, 'A page of grades, or the file.')
  @Extension('x-also-produces', 'text/csv')
  async listGrades(@Path() id: string, @Queries() query: GradesQuery): Promise<GradeList | Readable> {
    const { format = GradesFormat.Json } = query;
    this.spend(COST.gradebook);
    if (format !== GradesFormat.Json) {
      const name = format === GradesFormat.Csv ? `${id}.csv` : `${id}-${format}.csv`;
      return this.download(name, MEDIA.csv, await this.services.grades.file(this.member, id, format));
    }
    const { assignment, grades } = await this.services.grades.gradebook(this.member, id);
    return this.page(
      query,
      (page) => slicePage(page, grades),
      (grade) => presentGrade(assignment, grade),
    );
  }

  /**
   * The grades, best first, if staff have turned it on. Students see no names or ids, only which place is theirs.
   * A tutor sees only their own sections, ranked among themselves.
   * @summary See the leaderboard
   */
  @Get('leaderboard')
  @Security('bearer')
  @SuccessResponse(200, 'A page of places.')
  @Extension('x-errors', ['forbidden'])
  async getLeaderboard(@Path() id: string, @Queries() query: PageQuery): Promise<Leaderboard> {
    this.spend(COST.gradebook);
    const grade = await this.services.grades.leaderboard(this.member, id);
    return this.page(
      query,
      (page) => slicePage(page, grade),
      (grade) => presentLeaderboardEntry(this.member, grade),
    );
  }
}
