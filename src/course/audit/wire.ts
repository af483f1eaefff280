import { type Paged, type PageQuery, timeOf } from '../../platform/http/wire';
import type { AuditRecord } from './store';

/** What something was like, with the API's own names for its fields. */
export interface AuditFacts {
  [field: string]: unknown;
}

/** One change to the course. */
export interface AuditEntry {
  /**
   * When it was made.
   * @format date-time
   */
  at: string;
  /** The id of whoever made it, `staff` for the server's own token, or `command`. */
  actor: string;
  /** Null for the server's own token, and for a command. */
  actorName: string | null;
  /** The sort of thing and what was done to it, as in `assignment.change` or `token.revoke`. */
  action: string;
  /** The thing's path in this API, without `/v1/`, as in `assignments/lab1`. */
  subject: string;
  /** The name of the person whom it is about, if any. */
  personName: string | null;
  /** Null if the thing was new. */
  before: AuditFacts | null;
  /** Null if the thing was removed. */
  after: AuditFacts | null;
}

/** A page of changes. */
export interface AuditList extends Paged {
  /** The changes. */
  items: AuditEntry[];
}

export interface AuditQuery extends PageQuery {
  /** Only the changes about this person. */
  personId?: string;
  /** The default is false, which gives the oldest first. */
  newestFirst?: boolean;
}

export function presentAuditEntry({ seq, at, ...entry }: AuditRecord): AuditEntry {
  return { at: timeOf(at), ...entry };
}
