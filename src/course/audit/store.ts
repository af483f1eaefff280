import { type Database, fromJson, sql, type Statement } from '../../platform/db/database';
import { type Page, type PageRequest, readPage } from '../../platform/paging';
import { mapEach } from '../../platform/slices';

export type Facts = Record<string, unknown>;

export interface AuditRecord {
  readonly seq: number;
  readonly at: number;
  readonly actor: string;
  /** Null for the server's own token, and for a command. */
  readonly actorName: string | null;
  readonly action: string;
  readonly subject: string;
  readonly personName: string | null;
  readonly before: Facts | null;
  readonly after: Facts | null;
}

export interface AuditFilter {
  /** Only changes about this person, or about a student who was merged into them. */
  readonly personId?: string;
  readonly newestFirst?: boolean;
}

interface AuditRow {
  seq: number;
  at: number;
  actor: string;
  actor_name: string | null;
  action: string;
  subject: string;
  person_name: string | null;
  before_change: string | null;
  after_change: string | null;
}

function toRecord({ seq, at, actor, action, subject, ...row }: AuditRow): AuditRecord {
  const [before, after] = [row.before_change, row.after_change].map((facts) =>
    facts === null ? null : fromJson<Facts>(facts),
  );
  return {
    seq,
    at,
    actor,
    actorName: row.actor_name,
    action,
    subject,
    personName: row.person_name,
    before,
    after,
  };
}

/** Each order and filter has its own statement, so that a page is read from an index and never sorted. */
function selectEntries({ personId, newestFirst }: AuditFilter, last: number, count: number): Statement {
  const before = last || Number.MAX_SAFE_INTEGER;
  if (personId === undefined) {
    return newestFirst
      ? sql`SELECT * FROM named_audit WHERE seq < ${before} ORDER BY seq DESC LIMIT ${count}`
      : sql`SELECT * FROM named_audit WHERE seq > ${last} ORDER BY seq LIMIT ${count}`;
  }
  return newestFirst
    ? sql`SELECT * FROM named_audit
          WHERE person_id IN (SELECT id FROM people WHERE id = ${personId} OR merged_into = ${personId})
            AND seq < ${before} ORDER BY seq DESC LIMIT ${count}`
    : sql`SELECT * FROM named_audit
          WHERE person_id IN (SELECT id FROM people WHERE id = ${personId} OR merged_into = ${personId})
            AND seq > ${last} ORDER BY seq LIMIT ${count}`;
}

/** Reads the audit list. Each change writes its own entry, with `auditEntry`. */
export class AuditStore {
  constructor(private readonly db: Database) {}

  async list(filter: AuditFilter, request: PageRequest): Promise<Page<AuditRecord>> {
    const { items, next } = await readPage<AuditRow>(request, {
      fetch: (last, count) => this.db.read(selectEntries(filter, last, count)),
      placeOf: ({ seq }) => seq,
      // An assignment's entry holds its description and its tasks, before and after.
      weigh: (row) => (row.before_change?.length ?? 0) + (row.after_change?.length ?? 0),
      maxFetch: 64,
    });
    return { items: await mapEach(items, toRecord), next };
  }
}
