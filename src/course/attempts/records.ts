import type { GameKind } from '../../engine/position';
import type { IdempotencyRecord } from '../../platform/idempotency/keys';
import type { GameChange, GameRecord } from '../../play/records';
import type { PreparedAssignment } from '../assignments/prepared';
import type { GameResult } from './game-result';
import type { TaskResult } from './score';

export interface AssignmentRecord extends PreparedAssignment {
  /** Rises with each change, so that two at once cannot undo each other. */
  readonly revision: number;
}

/** What one student gets beyond everyone else. */
export interface ExtensionRecord {
  readonly studentId: string;
  readonly closesAt: number | null;
  readonly extraAttempts: number;
  readonly extraSeconds: number;
}

export interface AssignmentStore {
  find(id: string): Promise<AssignmentRecord | undefined>;
  /** With `openedBy`, only those that have opened by that time. */
  list(
    openedBy: number | undefined,
    after: number,
    count: number,
  ): Promise<(AssignmentRecord & { seq: number })[]>;
  extension(id: string, studentId: string): Promise<ExtensionRecord | undefined>;
  extensions(id: string): Promise<ExtensionRecord[]>;
  /** The last closing time, extensions included, of the open assignments that have one and a `solve` task. */
  solveTasksOpenUntil(now: number): Promise<number | null>;

  add(assignment: AssignmentRecord): Promise<void>;
  /** Replaces the revision before `assignment`'s. */
  update(assignment: AssignmentRecord): Promise<void>;
  /** Takes practice attempts and their games with it. A counted attempt makes it a Conflict. */
  delete(id: string): Promise<void>;
  setExtension(id: string, extension: ExtensionRecord): Promise<void>;
  deleteExtension(id: string, studentId: string): Promise<void>;
}

export interface AttemptGameRecord {
  readonly task: string;
  readonly gameId: string;
  readonly watchId: string;
  readonly kind: GameKind;
  readonly par: number | null;
}

export interface NewAttempt {
  readonly id: string;
  readonly assignmentId: string;
  readonly owner: string;
  readonly practice: boolean;
  /** From 1, among its owner's attempts of the same sort. */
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

export interface Scoring {
  /** In the order of the assignment's tasks. */
  readonly results: readonly TaskResult[];
  /** In the order of the attempt's games. */
  readonly endings: readonly GameResult[];
}

export interface AttemptRecord extends NewAttempt, AttemptClock {
  readonly scoring: Scoring | null;
}

/** Just enough of a counted attempt for a gradebook. */
export interface CountedAttempt {
  readonly id: string;
  readonly owner: string;
  readonly results: readonly TaskResult[] | null;
}

export interface AttemptFilter {
  readonly assignmentId?: string;
  readonly owner?: string;
}

export interface AttemptStore {
  find(id: string): Promise<AttemptRecord | undefined>;
  clock(id: string): Promise<AttemptClock | undefined>;
  latest(assignmentId: string, owner: string, practice: boolean): Promise<AttemptRecord | undefined>;
  list(filter: AttemptFilter, after: number, count: number): Promise<(AttemptRecord & { seq: number })[]>;
  /** Oldest first. */
  counted(assignmentId: string): Promise<CountedAttempt[]>;
  /** Attempts that have ended or run out of time, and are not scored yet. */
  overdue(now: number, count: number): Promise<string[]>;

  start(attempt: NewAttempt, games: readonly GameRecord[], receipt?: IdempotencyRecord): Promise<void>;
  /** Does nothing to an attempt that has ended already. */
  end(id: string, at: number): Promise<void>;
  /** Closes the unfinished games in the same commit, so that the score is of their final positions. */
  score(attempt: AttemptRecord, scoring: Scoring, closings: readonly GameChange[]): Promise<void>;
}
