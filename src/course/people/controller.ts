import {
  Body,
  Delete,
  Get,
  Middlewares,
  Path,
  Post,
  Queries,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { BaseController } from '../../app/base-controller';
import { Role } from '../../platform/caller';
import { invalid } from '../../platform/errors';
import { fileBody, jsonBody } from '../../platform/http/body';
import { COST } from '../../platform/http/rate-limits';
import type { NoFields, PageQuery } from '../../platform/http/wire';
import {
  type Person,
  type PersonList,
  type PersonWithToken,
  presentEnrolment,
  presentPerson,
  presentWithToken,
  type RosterQuery,
  type RosterResponse,
  type StaffRequest,
} from './wire';

@Route('v1')
@Tags('People')
export class PeopleController extends BaseController {
  /**
   * Whose token this is. It is a quick way to check that a token works.
   * @summary Who am I?
   */
  @Get('me')
  @Security('bearer')
  @SuccessResponse(200, 'The holder of the token.')
  async getMe(): Promise<Person> {
    return presentPerson(await this.services.people.describe(this.member));
  }

  /**
   * Reads a Canvas, Moodle or Gradescope export, or a typed list, sent as the body with any content type.
   * New students get a token. Importing again adds late students, and keeps everyone's tokens and marks.
   * @summary Import a roster
   */
  @Post('students/import')
  @Security('bearer', ['staff'])
  @Middlewares(fileBody)
  @SuccessResponse(200, 'The students, and the rows that were left out.')
  async importRoster(@Queries() query: RosterQuery): Promise<RosterResponse> {
    this.spend(COST.upload + this.upload.length * COST.uploadByte);
    const { students, skipped } = await this.services.people.importRoster(this.member, this.upload, {
      dryRun: query.dryRun ?? false,
    });
    return { students: students.map(presentEnrolment), skipped };
  }

  /**
   * Everyone who has been on an imported roster.
   * @summary List students
   */
  @Get('students')
  @Security('bearer', ['staff', 'tutor'])
  @SuccessResponse(200, 'A page of students.')
  listStudents(@Queries() query: PageQuery): Promise<PersonList> {
    return this.page(
      query,
      (page) => this.services.people.list(this.member, Role.Student, page),
      presentPerson,
    );
  }

  /**
   * The staff who were added here. The server's own staff token belongs to none of them.
   * @summary List staff
   */
  @Get('staff')
  @Security('bearer', ['staff'])
  @SuccessResponse(200, 'A page of staff.')
  listStaff(@Queries() query: PageQuery): Promise<PersonList> {
    return this.page(
      query,
      (page) => this.services.people.list(this.member, Role.Staff, page),
      presentPerson,
    );
  }

  /**
   * Gives a colleague a staff token of their own, which can be revoked without touching anyone else's.
   * @summary Add a member of staff
   */
  @Post('staff')
  @Security('bearer', ['staff'])
  @Middlewares(jsonBody)
  @SuccessResponse(201, 'The new member of staff, with their token.')
  async addStaff(@Body() body: StaffRequest): Promise<PersonWithToken> {
    if (body.role === Role.Student)
      throw invalid('role', 'must be staff or tutor; students come from a roster');
    return presentWithToken(
      await this.services.people.add(this.member, body.role ?? Role.Staff, body.name, body.sections),
    );
  }

  /**
   * Gives a student or a member of staff a new token. The old one stops working at once; games and marks stay.
   * @summary Replace a token
   */
  @Post('people/{id}/token')
  @Security('bearer', ['staff'])
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The person, with their new token.')
  async replaceToken(@Path() id: string, @Body() _body?: NoFields): Promise<PersonWithToken> {
    return presentWithToken(await this.services.tokens.replace(this.member, id));
  }

  /**
   * The token stops working at once. Games and marks stay, and replacing the token lets the person back in.
   * @summary Revoke a token
   */
  @Delete('people/{id}/token')
  @Security('bearer', ['staff'])
  @SuccessResponse(204, 'It is revoked.')
  revokeToken(@Path() id: string): Promise<void> {
    return this.services.tokens.revoke(this.member, id);
  }
}
