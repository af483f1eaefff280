import type { Member } from './caller';
import { sqlForRows } from './db/batch';
import type { Statement } from './db/database';

export interface AuditedChange {
  /** The sort of thing and what was done to it, as in `assignment.change`. */
  readonly action: `${string}.${string}`;
  /** The thing's path in the API, without `/v1/`, as in `assignments/lab1`. */
  readonly subject: string;
  /** Whom the change is about, so that the list can name them. */
  readonly personId?: string;
  /** The facts as staff should read them. They must hold no token or hash. */
  readonly before?: object;
  readonly after?: object;
}

/** An entry for the audit list. It goes into the change's own commit, so that neither is stored alone. */
export function auditEntry(actor: Member, change: AuditedChange): Statement {
  return auditEntries(actor, [change])[0];
}

export function auditEntries(actor: Member, changes: readonly AuditedChange[]): Statement[] {
  const at = Date.now();
  const rows = changes.map(({ action, subject, personId = null, before, after }) => [
    at,
    actor.id,
    action,
    subject,
    personId,
    before ? JSON.stringify(before) : null,
    after ? JSON.stringify(after) : null,
  ]);
  return sqlForRows`INSERT INTO audit (at, actor, action, subject, person_id, before_change, after_change) VALUES ${rows}`;
}
