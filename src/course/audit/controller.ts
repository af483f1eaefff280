import { Get, Queries, Route, Security, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../../platform/http/base-controller';
import type { CourseServices } from '../services';
import { type AuditList, type AuditQuery, presentAuditEntry } from './wire';

@Route('v1/audit')
@Tags('People')
export class AuditController extends BaseController<CourseServices> {
  /**
   * Each change that staff, tutors and commands have made to the course. No token is in it.
   * @summary See the audit list
   */
  @Get()
  @Security('bearer', ['staff'])
  @SuccessResponse(200, 'A page of changes.')
  listAudit(@Queries() query: AuditQuery): Promise<AuditList> {
    return this.page(query, (page) => this.services.store.audit.list(query, page), presentAuditEntry);
  }
}
