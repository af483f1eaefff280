import { type Database, guard, readOne, sql } from '../../platform/db/database';
import { fromJson } from '../../platform/db/json';
import type { IdempotencyRecord } from '../../platform/idempotency/keys';
import { insertIdempotencyRecord } from '../../platform/idempotency/store';
import { changeGame, insertGame } from '../../play/game-rows';
import type { GameChange, GameRecord } from '../../play/records';
import type { GameResult } from './game-result';
import type {
  AttemptClock,
  AttemptFilter,
  AttemptGameRecord,
  AttemptRecord,
  AttemptStore,
  CountedAttempt,
  NewAttempt,
  Scoring,
} from './records';
import type { TaskResult } from './score';

interface ClockRow {
  ended_at: number | null;
  final_deadline: number | null;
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
  games: string;
  results: string | null;
  endings: string | null;
}

function toClock(row: ClockRow): AttemptClock {
  return {
    deadline: row.final_deadline ?? Math.min(row.time_up_at, row.closes_at ?? Infinity),
    endedAt: row.ended_at,
    isScored: row.final_deadline !== null,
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
    games: fromJson<AttemptGameRecord[]>(row.games),
    ...toClock(row),
    scoring:
      results && endings
        ? { results: fromJson<TaskResult[]>(results), endings: fromJson<GameResult[]>(endings) }
        : null,
  };
}

export class SqlAttemptStore implements AttemptStore {
  constructor(private readonly db: Database) {}

  async find(id: string): Promise<AttemptRecord | undefined> {
    const row = await readOne<AttemptRow>(this.db, sql`SELECT * FROM timed_attempts WHERE id = ${id}`);
    return row && toAttempt(row);
  }

  async clock(id: string): Promise<AttemptClock | undefined> {
    const row = await readOne<ClockRow>(
      this.db,
      sql`SELECT ended_at, final_deadline, time_up_at, closes_at FROM timed_attempts WHERE id = ${id}`,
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
    const { owner, assignmentId = null } = filter;
    const rows = await this.db.read<AttemptRow>(
      owner === undefined
        ? sql`SELECT * FROM timed_attempts
              WHERE assignment_id = COALESCE(${assignmentId}, assignment_id) AND seq > ${after}
              ORDER BY seq LIMIT ${count}`
        : sql`SELECT * FROM timed_attempts
              WHERE owner = ${owner} AND assignment_id = COALESCE(${assignmentId}, assignment_id) AND seq > ${after}
              ORDER BY seq LIMIT ${count}`,
    );
    return rows.map(toAttempt);
  }

  async counted(assignmentId: string): Promise<CountedAttempt[]> {
    const rows = await this.db.read<Pick<AttemptRow, 'id' | 'owner' | 'results'>>(
      sql`SELECT id, owner, results FROM attempts WHERE assignment_id = ${assignmentId} AND practice = 0 ORDER BY number`,
    );
    return rows.map(({ id, owner, results }) => ({
      id,
      owner,
      results: results ? fromJson<TaskResult[]>(results) : null,
    }));
  }

  async overdue(now: number, count: number): Promise<string[]> {
    const rows = await this.db.read<{ id: string }>(sql`
      SELECT id FROM timed_attempts
      WHERE results IS NULL AND (ended_at IS NOT NULL OR time_up_at <= ${now} OR closes_at <= ${now})
      ORDER BY seq LIMIT ${count}`);
    return rows.map(({ id }) => id);
  }

  start(attempt: NewAttempt, games: readonly GameRecord[], receipt?: IdempotencyRecord): Promise<void> {
    const { id, assignmentId, owner, practice, number, ignoresDates, startedAt } = attempt;
    return this.db.commit([
      sql`INSERT INTO attempts (id, assignment_id, owner, practice, number, ignores_dates, started_at, games)
          VALUES (${id}, ${assignmentId}, ${owner}, ${Number(practice)}, ${number}, ${Number(ignoresDates)},
                  ${startedAt}, ${JSON.stringify(attempt.games)})`,
      ...games.map(insertGame),
      ...insertIdempotencyRecord(receipt),
    ]);
  }

  end(id: string, at: number): Promise<void> {
    return this.db.commit([sql`UPDATE attempts SET ended_at = ${at} WHERE id = ${id} AND ended_at IS NULL`]);
  }

  async score(
    attempt: AttemptRecord,
    { results, endings }: Scoring,
    closings: readonly GameChange[],
  ): Promise<void> {
    await this.db.commit([
      guard`UPDATE attempts
            SET ended_at = ${attempt.endedAt}, final_deadline = ${attempt.deadline},
                results = ${JSON.stringify(results)}, endings = ${JSON.stringify(endings)}
            WHERE id = ${attempt.id} AND results IS NULL`,
      ...closings.flatMap(changeGame),
    ]);
    for (const { record } of closings) this.db.announce(record.origin.id);
  }
}
