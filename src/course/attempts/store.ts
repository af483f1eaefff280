import type { GameResult } from '../../engine/task-definition';
import {
  type Database,
  guard,
  idSet,
  readOne,
  sql,
  sqlWithList,
  type Statement,
} from '../../platform/db/database';
import { fromJson } from '../../platform/db/json';
import { type IdempotencyRecord, insertIdempotencyRecord } from '../../platform/idempotency';
import { insertDrill } from '../../play/drills/store';
import { changeGame, insertGame } from '../../play/game-rows';
import type { GameChange } from '../../play/records';
import type {
  AttemptClock,
  AttemptFilter,
  AttemptGameRecord,
  AttemptRecord,
  AttemptTally,
  CountedAttempt,
  NewAttempt,
  NewGame,
  Scoring,
} from './records';

interface ClockRow {
  ended_at: number | null;
  final_deadline: number | null;
  results: string | null;
  time_up_at: number;
  closes_at: number | null;
}

interface AttemptRow extends ClockRow {
  seq: number;
  id: string;
  assignment_id: string;
  owner: string;
  practice: number;
  number: number;
  ignores_dates: number;
  started_at: number;
  due_at: number | null;
  games: string;
  endings: string | null;
}

function toClock(row: ClockRow): AttemptClock {
  return {
    deadline: row.final_deadline ?? Math.min(row.time_up_at, row.closes_at ?? Infinity),
    endedAt: row.ended_at,
    isScored: row.results !== null,
  };
}

function toAttempt(row: AttemptRow): AttemptRecord & { seq: number } {
  const { seq, id, owner, number, results, endings } = row;
  return {
    seq,
    id,
    assignmentId: row.assignment_id,
    owner,
    practice: row.practice === 1,
    number,
    ignoresDates: row.ignores_dates === 1,
    startedAt: row.started_at,
    dueAt: row.due_at,
    games: fromJson<AttemptGameRecord[]>(row.games),
    ...toClock(row),
    scoring:
      results && endings
        ? { results: fromJson<unknown[]>(results), endings: fromJson<GameResult[]>(endings) }
        : null,
  };
}

/**
 * Ends the attempts whose time had run out by `time`, at one assignment or all, and of one owner or all.
 * It goes first in the commit of any change to their terms, so that a later deadline cannot bring them back to life.
 */
export function endOverdue(time: number, scope: { assignmentId?: string; owner?: string }): Statement {
  return sql`
    UPDATE attempts
    SET final_deadline = due.deadline,
        ended_at = CASE WHEN due.deadline < started_at THEN started_at ELSE due.deadline END
    FROM (SELECT seq, CASE WHEN closes_at < time_up_at THEN closes_at ELSE time_up_at END AS deadline
          FROM timed_attempts
          WHERE results IS NULL AND assignment_id = COALESCE(${scope.assignmentId ?? null}, assignment_id)
            AND owner = COALESCE(${scope.owner ?? null}, owner)) AS due
    WHERE due.seq = attempts.seq AND due.deadline <= ${time} AND attempts.ended_at IS NULL`;
}

/** Fails its commit unless the attempt has not ended, and its deadline is after `time`. */
export function stillOpen(id: string, time: number): Statement {
  return guard`
    SELECT 1 FROM timed_attempts
    WHERE id = ${id} AND ended_at IS NULL AND time_up_at > ${time} AND COALESCE(closes_at, time_up_at) > ${time}`;
}

function selectAttempts({ owners, assignmentId }: AttemptFilter, after: number, count: number): Statement {
  const id = assignmentId ?? null;
  if (owners === undefined) {
    return sql`SELECT * FROM timed_attempts
               WHERE assignment_id = COALESCE(${id}, assignment_id) AND seq > ${after} ORDER BY seq LIMIT ${count}`;
  }
  if (owners.length === 1) {
    return sql`SELECT * FROM timed_attempts WHERE owner = ${owners[0]}
               AND assignment_id = COALESCE(${id}, assignment_id) AND seq > ${after} ORDER BY seq LIMIT ${count}`;
  }
  return sql`SELECT * FROM timed_attempts WHERE owner IN (SELECT key FROM json_each(${idSet(owners)}))
             AND assignment_id = COALESCE(${id}, assignment_id) AND seq > ${after} ORDER BY seq LIMIT ${count}`;
}

export class AttemptStore {
  constructor(private readonly db: Database) {}

  async find(id: string): Promise<AttemptRecord | undefined> {
    const row = await readOne<AttemptRow>(this.db, sql`SELECT * FROM timed_attempts WHERE id = ${id}`);
    return row && toAttempt(row);
  }

  async clock(id: string): Promise<AttemptClock | undefined> {
    const row = await readOne<ClockRow>(
      this.db,
      sql`SELECT ended_at, final_deadline, results, time_up_at, closes_at FROM timed_attempts WHERE id = ${id}`,
    );
    return row && toClock(row);
  }

  async latest(assignmentId: string, owner: string, practice: boolean): Promise<AttemptRecord | undefined> {
    const row = await readOne<AttemptRow>(
      this.db,
      sql`SELECT * FROM timed_attempts
          WHERE assignment_id = ${assignmentId} AND owner = ${owner} AND practice = ${Number(practice)}
          ORDER BY number DESC LIMIT 1`,
    );
    return row && toAttempt(row);
  }

  async list(
    filter: AttemptFilter,
    after: number,
    count: number,
  ): Promise<(AttemptRecord & { seq: number })[]> {
    const rows = await this.db.read<AttemptRow>(selectAttempts(filter, after, count));
    return rows.map(toAttempt);
  }

  /** Each student's come oldest first. */
  async counted(assignmentId: string, owners: readonly string[]): Promise<CountedAttempt[]> {
    const rows = await this.db.read<Pick<AttemptRow, 'id' | 'owner' | 'started_at' | 'results'>>(sqlWithList`
      SELECT id, owner, started_at, results FROM attempts
      WHERE assignment_id = ${assignmentId} AND owner IN (${owners}) AND practice = 0 ORDER BY owner, number`);
    return rows.map(({ id, owner, started_at: startedAt, results }) => ({
      id,
      owner,
      startedAt,
      results: results ? fromJson<unknown[]>(results) : null,
    }));
  }

  /** How many counted attempts each owner has, and how many of them are not scored, as of one moment. */
  async tally(assignmentId: string): Promise<Map<string, AttemptTally>> {
    // COALESCE leaves only the small index of unscored attempts to choose.
    const rows = await this.db.read<{ owner: string; counted: number; unscored: number }>(sql`
      SELECT owner, COUNT(*) AS counted, 0 AS unscored FROM attempts
      WHERE assignment_id = ${assignmentId} AND practice = 0 GROUP BY owner
      UNION ALL
      SELECT owner, 0, 1 FROM attempts
      WHERE results IS NULL AND assignment_id = COALESCE(${assignmentId}, assignment_id) AND practice = 0`);
    const tallies = new Map<string, AttemptTally>();
    for (const { owner, counted, unscored } of rows) {
      const sum = tallies.get(owner) ?? { counted: 0, unscored: 0 };
      tallies.set(owner, { counted: sum.counted + counted, unscored: sum.unscored + unscored });
    }
    return tallies;
  }

  /** The counted attempts that were still open at `time`. */
  async running(assignmentId: string, time: number): Promise<CountedAttempt[]> {
    const rows = await this.db.read<Pick<AttemptRow, 'id' | 'owner' | 'started_at'>>(sql`
      SELECT id, owner, started_at FROM timed_attempts
      WHERE results IS NULL AND assignment_id = COALESCE(${assignmentId}, assignment_id) AND practice = 0
        AND ended_at IS NULL AND time_up_at > ${time} AND (closes_at IS NULL OR closes_at > ${time})`);
    return rows.map(({ id, owner, started_at: startedAt }) => ({ id, owner, startedAt, results: null }));
  }

  async hasCounted(assignmentId: string): Promise<boolean> {
    const query = sql`SELECT id FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0 LIMIT 1`;
    return (await readOne(this.db, query)) !== undefined;
  }

  /** Attempts that have ended or run out of time, and are not scored yet. */
  overdue(assignmentId: string | undefined, now: number): Promise<{ id: string; owner: string }[]> {
    return this.db.read(sql`
      SELECT id, owner FROM timed_attempts
      WHERE results IS NULL AND (ended_at IS NOT NULL OR time_up_at <= ${now} OR closes_at <= ${now})
        AND assignment_id = COALESCE(${assignmentId ?? null}, assignment_id)
      ORDER BY seq`);
  }

  /** It is a Conflict unless the assignment is still at `revision`, for which the games were dealt. */
  start(
    attempt: NewAttempt & { readonly revision: number },
    games: readonly NewGame[],
    keyRecord?: IdempotencyRecord,
  ): Promise<void> {
    const { id, assignmentId, revision, owner, practice, number, ignoresDates, startedAt } = attempt;
    return this.db.commit([
      // While the assignment can still be replaced, this locks its row, so that a replacement waits its turn.
      sql`UPDATE assignments SET revision = revision
          WHERE id = ${assignmentId}
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0)`,
      guard`INSERT INTO attempts (id, assignment_id, owner, practice, number, ignores_dates, started_at, games)
            SELECT ${id}, id, ${owner}, ${Number(practice)}, ${number}, ${Number(ignoresDates)},
                   ${startedAt}, ${JSON.stringify(attempt.games)}
            FROM assignments WHERE id = ${assignmentId} AND revision = ${revision}`,
      ...games.map(insertGame),
      ...games.flatMap(({ origin, drill }) => (drill ? [insertDrill(origin.id, drill)] : [])),
      ...insertIdempotencyRecord(keyRecord),
    ]);
  }

  /** Does nothing to an attempt that has ended already. */
  end(id: string, at: number): Promise<void> {
    return this.db.commit([sql`UPDATE attempts SET ended_at = ${at} WHERE id = ${id} AND ended_at IS NULL`]);
  }

  /**
   * Closes the unfinished games in the same commit, so that the score is of their final positions.
   * It is a Conflict if the attempt's deadline has moved meanwhile.
   */
  async score(
    attempt: AttemptRecord,
    { results, endings }: Scoring,
    closings: readonly GameChange[],
  ): Promise<void> {
    await this.db.commit([
      guard`UPDATE attempts
            SET ended_at = ${attempt.endedAt}, final_deadline = ${attempt.deadline},
                results = ${JSON.stringify(results)}, endings = ${JSON.stringify(endings)}
            WHERE id = ${attempt.id} AND results IS NULL AND ${attempt.deadline} = (
              SELECT COALESCE(t.final_deadline, CASE WHEN closes_at < time_up_at THEN closes_at ELSE time_up_at END)
              FROM timed_attempts t WHERE t.id = ${attempt.id})`,
      ...closings.flatMap(changeGame),
    ]);
    for (const { record } of closings) this.db.announce(record.origin.id);
  }
}
