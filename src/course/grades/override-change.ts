import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import { guard, sql, type Statement } from '../../platform/db/database';
import type { OverrideRecord } from './store';

/** Sets, changes or withdraws an override, with its audit entry. It is a Conflict unless `before` is what is stored. */
export function changeOverride(
  actor: Member,
  assignmentId: string,
  studentId: string,
  before?: OverrideRecord,
  after?: OverrideRecord,
): Statement[] {
  return [
    before &&
      guard`DELETE FROM overrides
            WHERE assignment_id = ${assignmentId} AND student_id = ${studentId}
              AND hundredths IS NOT DISTINCT FROM ${hundredthsOf(before)} AND reason = ${before.reason}`,
    after &&
      sql`INSERT INTO overrides (assignment_id, student_id, hundredths, reason)
          VALUES (${assignmentId}, ${studentId}, ${hundredthsOf(after)}, ${after.reason})`,
    auditEntry(actor, {
      action: after ? 'override.set' : 'override.delete',
      subject: `assignments/${assignmentId}/overrides/${studentId}`,
      personId: studentId,
      before: before && factsOf(before),
      after: after && factsOf(after),
    }),
  ].filter((statement) => statement !== undefined);
}

function hundredthsOf({ score }: OverrideRecord): number | null {
  return score === null ? null : Math.round(100 * score);
}

function factsOf({ score, reason }: OverrideRecord): object {
  return { score, excused: score === null, reason };
}
