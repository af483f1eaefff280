import { type Database, readCount, sql } from '../../platform/db/database';
import { readSlices } from '../../platform/slices';

/** How an assignment's counted attempts stood. They are only ever added to, and each is scored once. */
export interface AttemptsMark {
  /** Up to this place, `count` attempts had been committed. */
  readonly floor: number;
  readonly count: number;
  /** The places of those above the floor. */
  readonly recent: ReadonlySet<number>;
  /** The owners of those that had no score, by place. */
  readonly unscored: ReadonlyMap<number, string>;
}

export interface AttemptChanges {
  readonly mark: AttemptsMark;
  /** Who has started an attempt or had one scored. It is undefined if that is not known, so anyone may have. */
  readonly owners?: ReadonlySet<string>;
}

interface Placed {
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
  earlier?: AttemptsMark,
): Promise<AttemptChanges> {
  const from = earlier?.floor ?? 0;
  const newest = await db.read<Placed>(sql`
    SELECT seq, owner FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0 AND seq > ${from}
    ORDER BY seq DESC LIMIT ${earlier ? MAX_NEW : RECENT + 1}`);
  const floor = newest.at(RECENT)?.seq ?? from;
  const count = await readCount(
    db,
    sql`SELECT COUNT(*) AS count FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0 AND seq <= ${floor}`,
  );
  // COALESCE leaves only the small index of unscored attempts to choose.
  const open = await readSlices<Placed>((last, limit) =>
    db.read(sql`
      SELECT seq, owner FROM attempts
      WHERE results IS NULL AND assignment_id = COALESCE(${assignmentId}, assignment_id) AND practice = 0
        AND seq > ${last?.seq ?? 0} ORDER BY seq LIMIT ${limit}`),
  );
  const recent = new Set(newest.slice(0, RECENT).map(({ seq }) => seq));
  const mark = { floor, count, recent, unscored: new Map(open.map(({ seq, owner }) => [seq, owner])) };
  if (!earlier || count + recent.size !== earlier.count + newest.length) return { mark };

  const owners = new Set(newest.filter(({ seq }) => !earlier.recent.has(seq)).map(({ owner }) => owner));
  for (const [seq, owner] of earlier.unscored) if (!mark.unscored.has(seq)) owners.add(owner);
  return { mark, owners };
}
