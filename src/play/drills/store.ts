import type { DrillScript, LoggedRequest, PlayedDrill } from '../../engine/drill';
import { type Database, fromJson, guard, readOne, sql, type Statement } from '../../platform/db/database';
import { type IdempotencyRecord, insertIdempotencyRecord } from '../../platform/idempotency';
import { changeGame } from '../game-rows';
import type { GameChange } from '../records';
import { type DrillProgress, NO_PROGRESS } from './progress';

export interface DrillRecord {
  readonly gameId: string;
  readonly owner: string;
  readonly attemptId: string;
  readonly revision: number;
  readonly script: DrillScript;
  readonly progress: DrillProgress;
}

/** What one request does to a drill, and to its game. */
export interface DrillChange {
  readonly progress: DrillProgress;
  readonly logged?: LoggedRequest;
  readonly move?: GameChange;
  readonly keyRecord?: IdempotencyRecord;
}

interface DrillRow {
  owner: string;
  attempt_id: string;
  revision: number;
  script: string;
  progress: string;
}

export function insertDrill(gameId: string, script: DrillScript): Statement {
  return sql`INSERT INTO drills (game_id, revision, script, progress)
             VALUES (${gameId}, 0, ${JSON.stringify(script)}, ${JSON.stringify(NO_PROGRESS)})`;
}

export class DrillStore {
  constructor(private readonly db: Database) {}

  async find(gameId: string): Promise<DrillRecord | undefined> {
    const row = await readOne<DrillRow>(
      this.db,
      sql`SELECT g.owner, g.attempt_id, d.revision, d.script, d.progress
          FROM drills d JOIN games g ON g.id = d.game_id WHERE d.game_id = ${gameId}`,
    );
    return (
      row && {
        gameId,
        owner: row.owner,
        attemptId: row.attempt_id,
        revision: row.revision,
        script: fromJson<DrillScript>(row.script),
        progress: fromJson<DrillProgress>(row.progress),
      }
    );
  }

  /** The drill with its whole log. */
  async played(gameId: string): Promise<PlayedDrill | undefined> {
    const drill = await this.find(gameId);
    if (!drill) return undefined;
    const { script, progress } = drill;
    return { script, tally: progress, log: await this.log(gameId, 0, progress.requests) };
  }

  async log(gameId: string, after: number, count: number): Promise<LoggedRequest[]> {
    const rows = await this.db.read<{ request: string }>(sql`
      SELECT request FROM drill_requests
      WHERE game_id = ${gameId} AND number > ${after} ORDER BY number LIMIT ${count}`);
    return rows.map(({ request }) => fromJson<LoggedRequest>(request));
  }

  /** One commit holds the move and the progress, so no crash or other replica can repeat or skip a fault. */
  async change(
    { gameId, revision }: DrillRecord,
    { progress, logged, move, keyRecord }: DrillChange,
  ): Promise<void> {
    const statements = [
      ...(move ? changeGame(move) : []),
      guard`UPDATE drills SET revision = ${revision + 1}, progress = ${JSON.stringify(progress)}
            WHERE game_id = ${gameId} AND revision = ${revision}`,
      ...insertIdempotencyRecord(keyRecord),
    ];
    if (logged) {
      statements.push(sql`INSERT INTO drill_requests (game_id, number, request)
                          VALUES (${gameId}, ${logged.number}, ${JSON.stringify(logged)})`);
    }
    await this.db.commit(statements);
    if (move) this.db.announce(gameId);
  }
}
