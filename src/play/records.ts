import type { GameKind } from '../engine/position';
import type { Checkpoint, Cursor, Span } from '../engine/timeline';
import type { IdempotencyRecord } from '../platform/idempotency/keys';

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
  readonly total: number;
}

export interface GameStore {
  /** Whether other replicas may be changing the same games all the time. */
  readonly isShared: boolean;

  find(id: string): Promise<GameRecord | undefined>;
  findWatched(watchId: string): Promise<GameRecord | undefined>;
  /** Every owner's games if `owner` is undefined. */
  list(owner: string | undefined, after: number, count: number): Promise<(GameRecord & { seq: number })[]>;
  ofAttempt(attemptId: string): Promise<GameRecord[]>;
  history(id: string, after: number, count: number): Promise<HistoryRecord[]>;
  /** The checkpoints in `span` of the line as it was at `version`. */
  checkpoints(origin: GameOrigin, version: number, span: Span): Promise<Checkpoint[]>;
  /** As `checkpoints`, without the positions, which can be far larger than the moves. */
  checkpointMoves(origin: GameOrigin, version: number, span: Span): Promise<string[]>;
  countPractice(owner: string | null): Promise<PracticeCounts>;
  /** Anonymous games last changed before `time`. */
  idleAnonymous(
    time: number,
    after: number,
    count: number,
  ): Promise<{ seq: number; id: string; version: number }[]>;

  addPractice(record: GameRecord, receipt?: IdempotencyRecord): Promise<void>;
  change(change: GameChange, receipt?: IdempotencyRecord): Promise<void>;
  deletePractice(id: string, version: number, owner: string | null): Promise<void>;

  /** Hears, after the commit, of each game that this process or another replica changed or deleted. */
  onChange(listener: ChangeListener): void;
}

export interface ChangeListener {
  changed(gameId: string): void;
  /** News may have been lost, so any game may have changed. */
  missed(): void;
}
