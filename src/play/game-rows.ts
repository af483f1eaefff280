import type { GameKind } from '../engine/position';
import { sqlForRows } from '../platform/db/batch';
import { guard, inBulk, sql, type Statement } from '../platform/db/database';
import type { GameChange, GameRecord } from './records';

export interface GameRow {
  seq: number;
  id: string;
  watch_id: string;
  owner: string | null;
  attempt_id: string | null;
  kind: GameKind;
  rules_version: number;
  checkpoint_interval: number;
  created_at: number;
  updated_at: number;
  version: number;
  keys_sent: number;
  closed: number;
  step: number;
  length: number;
  tail: string;
  saved: string;
  deal: string;
  max_keys: number | null;
}

export function toGameRecord(row: GameRow): GameRecord {
  return {
    origin: {
      id: row.id,
      watchId: row.watch_id,
      owner: row.owner,
      attemptId: row.attempt_id,
      kind: row.kind,
      rulesVersion: row.rules_version,
      interval: row.checkpoint_interval,
      createdAt: row.created_at,
      deal: row.deal,
      maxKeys: row.max_keys ?? undefined,
    },
    head: {
      version: row.version,
      cursor: { step: row.step, length: row.length, tail: row.tail },
      keysSent: row.keys_sent,
      closed: row.closed === 1,
      updatedAt: row.updated_at,
    },
    saved: row.saved,
  };
}

/** Inserts a game as it was dealt. */
export function insertGame({ origin, saved }: GameRecord): Statement {
  return sql`
    INSERT INTO games (id, watch_id, owner, attempt_id, kind, rules_version, checkpoint_interval,
                       created_at, updated_at, version, keys_sent, closed, step, length, tail, saved, deal, max_keys)
    VALUES (${origin.id}, ${origin.watchId}, ${origin.owner}, ${origin.attemptId}, ${origin.kind},
            ${origin.rulesVersion}, ${origin.interval}, ${origin.createdAt}, ${origin.createdAt},
            0, 0, 0, 0, 0, '', ${saved}, ${origin.deal}, ${origin.maxKeys ?? null})`;
}

export function changeGame({ record, action, input, checkpoints }: GameChange): Statement[] {
  const { id } = record.origin;
  const { version, cursor, keysSent, closed, updatedAt } = record.head;
  const statements = [
    guard`UPDATE games
          SET version = ${version}, updated_at = ${updatedAt}, keys_sent = ${keysSent}, closed = ${Number(closed)},
              step = ${cursor.step}, length = ${cursor.length}, tail = ${cursor.tail}, saved = ${record.saved}
          WHERE id = ${id} AND version = ${version - 1}`,
    sql`INSERT INTO history (game_id, version, action, input, at)
        VALUES (${id}, ${version}, ${action}, ${input}, ${updatedAt})`,
    ...sqlForRows`INSERT INTO checkpoints (game_id, step, version, moves, saved)
                  VALUES ${checkpoints.map(({ step, moves, saved }) => [id, step, version, moves, saved])}`,
  ];
  return checkpoints.length > 1 ? statements : statements.map(inBulk);
}

/** What a row takes on disk besides its long texts, with its indexes. */
const GAME_ROW_BYTES = 200;
const CHECKPOINT_ROW_BYTES = 40;

export function bytesOfGame({ origin, saved }: GameRecord): number {
  return GAME_ROW_BYTES + origin.deal.length + saved.length;
}

/** It leaves out the one small row that any request adds, since the limit on requests bounds those. */
export function bytesAddedBy({ input, checkpoints }: GameChange): number {
  return checkpoints.reduce(
    (sum, { moves, saved }) => sum + CHECKPOINT_ROW_BYTES + moves.length + saved.length,
    input.length,
  );
}
