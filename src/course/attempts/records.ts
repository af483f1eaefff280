import type { DrillScript } from '../../engine/drill';
import type { GameKind } from '../../engine/position';
import type { GameResult } from '../../engine/task-definition';
import type { GameRecord } from '../../play/records';

/** What the client used, where gridref ran it for one game alone. */
export interface GameRun {
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
  /** How the run ended, unless the client played and then exited with status 0. */
  readonly runNote?: string;
}

export interface AttemptGameRecord extends Partial<GameRun> {
  readonly task: string;
  readonly gameId: string;
  readonly watchId: string;
  readonly kind: GameKind;
  readonly par: number | null;
  readonly level?: number;
  /** The name of its drill. */
  readonly drill?: string;
}

/** One of an attempt's games as it was dealt. */
export interface NewGame extends GameRecord {
  readonly drill?: DrillScript;
}

export interface NewAttempt {
  readonly id: string;
  readonly assignmentId: string;
  readonly owner: string;
  readonly practice: boolean;
  /** From 1, among its owner's practice attempts, or among their counted ones. */
  readonly number: number;
  readonly ignoresDates: boolean;
  readonly startedAt: number;
  readonly games: readonly AttemptGameRecord[];
}

export interface AttemptClock {
  readonly deadline: number;
  /** When it was finished or ran out of time. Play stops at once; scoring follows. */
  readonly endedAt: number | null;
  readonly isScored: boolean;
}

export interface AttemptOutcome {
  /** In the order of the assignment's tasks, each in the form that its definition gives. */
  readonly results: readonly unknown[];
  /** In the order of the attempt's games. */
  readonly endings: readonly GameResult[];
}

export interface AttemptRecord extends NewAttempt, AttemptClock {
  /** Its owner's own closing time as things stand now, from which lateness is counted. */
  readonly dueAt: number | null;
  readonly outcome: AttemptOutcome | null;
}

/** Just enough of a counted attempt for a gradebook. */
export interface CountedAttempt {
  readonly id: string;
  readonly owner: string;
  readonly startedAt: number;
  readonly results: readonly unknown[] | null;
}

export interface AttemptOutline {
  readonly seq: number;
  readonly id: string;
  readonly owner: string;
  /** The bytes that are stored of its games and how they ended. */
  readonly size: number;
}

export interface AttemptFilter {
  readonly assignmentId?: string;
  readonly owners?: readonly string[];
}
