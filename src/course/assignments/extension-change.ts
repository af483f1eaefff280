import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import { guard, sql, type Statement } from '../../platform/db/database';
import { timeOf } from '../../platform/http/wire';
import type { ExtensionRecord } from './store';

/** Gives, changes or withdraws an extension, with its audit entry. It is a Conflict unless `before` is what is stored. */
export function changeExtension(
  actor: Member,
  assignmentId: string,
  studentId: string,
  before?: ExtensionRecord,
  after?: ExtensionRecord,
): Statement[] {
  return [
    before &&
      guard`DELETE FROM extensions
            WHERE assignment_id = ${assignmentId} AND student_id = ${studentId}
              AND closes_at IS NOT DISTINCT FROM ${before.closesAt} AND extra_attempts = ${before.extraAttempts}
              AND extra_seconds = ${before.extraSeconds} AND COALESCE(reason, '') = ${before.reason ?? ''}`,
    after &&
      sql`INSERT INTO extensions (assignment_id, student_id, closes_at, extra_attempts, extra_seconds, reason)
          VALUES (${assignmentId}, ${studentId}, ${after.closesAt}, ${after.extraAttempts}, ${after.extraSeconds},
                  ${after.reason ?? null})`,
    auditEntry(actor, {
      action: after ? 'extension.set' : 'extension.delete',
      subject: `assignments/${assignmentId}/extensions/${studentId}`,
      personId: studentId,
      before: before && factsOf(before),
      after: after && factsOf(after),
    }),
  ].filter((statement) => statement !== undefined);
}

function factsOf({ closesAt, extraAttempts, extraSeconds, reason }: ExtensionRecord): object {
  return { closesAt: closesAt === null ? null : timeOf(closesAt), extraAttempts, extraSeconds, reason };
}
