import { type Database, readCount, sql } from '../../platform/db/database';
import { readSlices } from '../../platform/slices';

/** Which counted attempts at an assignment a reader has seen. They are never deleted, and each is scored once. */
export interface Watermark {
  /** Up to this `seq`, `count` attempts had been committed. */
  readonly floor: number;
  readonly count: number;
  /** The `seq` of each attempt above the floor. */
  readonly recent: ReadonlySet<number>;
  /** The owners of the unscored attempts, by `seq`. */
  readonly unscored: ReadonlyMap<number, string>;
}

export interface AttemptChanges {
  readonly watermark: Watermark;
  /** Who has started an attempt or had one scored. It is undefined if that is not known, so anyone may have. */
  readonly owners?: ReadonlySet<string>;
}

interface AttemptKey {
  readonly seq: number;
  readonly owner: string;
}

/** PostgreSQL may commit attempts out of their order, so this many of the newest are remembered one by one. */
const RECENT = 500;
/** Past this many new attempts, it is as quick to grade everyone. */
const MAX_NEW = 5_000;

/** Finds whose counted attempts have changed since `earlier`, whichever process changed them. */
export async function attemptChanges(
  db: Database,
  assignmentId: string,
  earlier?: Watermark,
): Promise<AttemptChanges> {
  const from = earlier?.floor ?? 0;
  const newest = await db.read<AttemptKey>(sql`
    SELECT seq, owner FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0 AND seq > ${from}
    ORDER BY seq DESC LIMIT ${earlier ? MAX_NEW : RECENT + 1}`);
  const floor = newest.at(RECENT)?.seq ?? from;
  const count = await readCount(
    db,
    sql`SELECT COUNT(*) AS count FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0 AND seq <= ${floor}`,
  );
  // COALESCE keeps the planner off the assignment's indexes, so it uses the small index of unscored attempts.
  const open = await readSlices<AttemptKey>((last, limit) =>
    db.read(sql`
      SELECT seq, owner FROM attempts
      WHERE results IS NULL AND assignment_id = COALESCE(${assignmentId}, assignment_id) AND practice = 0
        AND seq > ${last?.seq ?? 0} ORDER BY seq LIMIT ${limit}`),
  );
  const recent = new Set(newest.slice(0, RECENT).map(({ seq }) => seq));
  const watermark = { floor, count, recent, unscored: new Map(open.map(({ seq, owner }) => [seq, owner])) };
  if (!earlier || count + recent.size !== earlier.count + newest.length) return { watermark };

  const owners = new Set(newest.filter(({ seq }) => !earlier.recent.has(seq)).map(({ owner }) => owner));
  for (const [seq, owner] of earlier.unscored) if (!watermark.unscored.has(seq)) owners.add(owner);
  return { watermark, owners };
}
