import type { Member } from './caller';
import { sql, type Statement } from './db/database';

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
  /** The staged import whose last commit brings the entry into sight. */
  readonly importId?: string;
}

/** An entry for the audit list. It goes into the change's own commit, so that neither is stored alone. */
export function auditEntry(actor: Member, change: AuditedChange): Statement {
  const { action, subject, personId = null, importId = null } = change;
  const [before, after] = [change.before, change.after].map((facts) =>
    facts ? JSON.stringify(facts) : null,
  );
  return sql`INSERT INTO audit (at, actor, action, subject, person_id, before_change, after_change, import_id)
             VALUES (${Date.now()}, ${actor.id}, ${action}, ${subject}, ${personId}, ${before}, ${after}, ${importId})`;
}
