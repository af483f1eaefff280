import type { GameKind } from '../engine/position';
import type { Checkpoint, Cursor } from '../engine/timeline';

/** What a request did to a game. `close` is the end of its attempt. Later releases may add actions. */
export enum GameAction {
  Moves = 'moves',
  Undo = 'undo',
  Redo = 'redo',
  Restart = 'restart',
  Close = 'close',
}

/** What never changes about a game. */
export interface GameOrigin {
  readonly id: string;
  readonly watchId: string;
  readonly owner: string | null;
  readonly attemptId: string | null;
  readonly kind: GameKind;
  readonly rulesVersion: number;
  /** Moves between checkpoints. */
  readonly interval: number;
  readonly createdAt: number;
  readonly deal: string;
  /** The keys that it accepts in all, if its task sets a limit. */
  readonly maxKeys?: number;
}

/** One version of a game. Checkpoints are never rewritten, so an old head still leads to its position. */
export interface GameHead {
  readonly version: number;
  readonly cursor: Cursor;
  readonly keysSent: number;
  readonly closed: boolean;
  readonly updatedAt: number;
}

export interface GameRecord {
  readonly origin: GameOrigin;
  readonly head: GameHead;
  /** The position at the head. */
  readonly saved: string;
}

export interface HistoryRecord {
  readonly version: number;
  readonly action: GameAction;
  readonly input: string;
  readonly at: number;
}

/** Takes a game from the version before `record`'s to `record`'s. */
export interface GameChange {
  readonly record: GameRecord;
  readonly action: GameAction;
  readonly input: string;
  readonly checkpoints: readonly Checkpoint[];
}

export interface PracticeCounts {
  readonly owned: number;
  readonly anonymous: number;
  readonly total: number;
}
