import { type Database, sql, type Statement } from '../../platform/db/database';
import { fromJson } from '../../platform/db/json';
import { type Page, type PageRequest, readPage } from '../../platform/paging';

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

/** Each order has its own statement, so that a page is read from the index and the whole list is never sorted. */
function selectEntries({ personId, newestFirst }: AuditFilter, last: number, count: number): Statement {
  const [id, isAll] = [personId ?? '', Number(personId === undefined)];
  return newestFirst
    ? sql`SELECT a.*, doer.name AS actor_name, p.name AS person_name
          FROM audit a LEFT JOIN people doer ON doer.id = a.actor LEFT JOIN people p ON p.id = a.person_id
          WHERE a.seq < ${last || Number.MAX_SAFE_INTEGER} AND (${isAll} = 1 OR p.id = ${id} OR p.merged_into = ${id})
            AND NOT EXISTS (SELECT 1 FROM staged_imports WHERE id = a.import_id)
          ORDER BY a.seq DESC LIMIT ${count}`
    : sql`SELECT a.*, doer.name AS actor_name, p.name AS person_name
          FROM audit a LEFT JOIN people doer ON doer.id = a.actor LEFT JOIN people p ON p.id = a.person_id
          WHERE a.seq > ${last} AND (${isAll} = 1 OR p.id = ${id} OR p.merged_into = ${id})
            AND NOT EXISTS (SELECT 1 FROM staged_imports WHERE id = a.import_id)
          ORDER BY a.seq LIMIT ${count}`;
}

/** Reads the audit list. Each change writes its own entry, with `auditEntry`. */
export class AuditStore {
  constructor(private readonly db: Database) {}

  list(filter: AuditFilter, request: PageRequest): Promise<Page<AuditRecord>> {
    return readPage<AuditRecord>(request, {
      fetch: async (last, count) =>
        (await this.db.read<AuditRow>(selectEntries(filter, last, count))).map(toRecord),
      placeOf: ({ seq }) => seq,
    });
  }
}
