import type { Baseline, Task } from '../../engine/task-definition';
import { taskDefinition } from '../../games';
import { type Paged, timeOf } from '../../platform/http/wire';
import { maxScoreOf } from '../attempts/marks';
import type { TaskDocument } from './request-wire';
import type { Keep, PreparedAssignment } from './schema';
import type { StudentAssignment } from './service';
import type { ExtensionRecord } from './store';
import type { AssignmentStatus } from './terms';

/** A task as it was set. Only staff see its board. */
export interface AssignmentTask extends TaskDocument {
  /** What to do, and what earns the marks. */
  summary?: string;
  /** Only in the answer to an upload, for a `chase` task: what a path-finder and the starter make of it. */
  baseline?: Baseline;
}

/** An assignment as it stands for you, any extension included. */
export interface Assignment {
  /** Its name in URLs. */
  id: string;
  /** Its name in reports and gradebooks. */
  title: string;
  /** Whether attempts can start. */
  status: AssignmentStatus;
  /**
   * When students may start, or null for at once.
   * @format date-time
   */
  opensAt: string | null;
  /**
   * When every attempt ends, or null for never.
   * @format date-time
   */
  closesAt: string | null;
  /**
   * The counted attempts allowed.
   * @isInt
   */
  attempts: number;
  /**
   * The counted attempts that you have started.
   * @isInt
   */
  attemptsUsed: number;
  /** Whether students may make practice attempts. */
  practice: boolean;
  /** Which attempt gives the grade. */
  keep: Keep;
  /**
   * The time for one attempt.
   * @isInt
   */
  timeLimitSeconds: number;
  /** Whether students see the leaderboard. */
  leaderboard: boolean;
  /** The points of the tasks that are not voided. */
  maxScore: number;
  /** In the order in which their games are dealt. */
  tasks: AssignmentTask[];
}

/** An assignment that has just been set. */
export interface UploadedAssignment extends Assignment {
  /** What the teacher should know, though it does not stop the upload. */
  warnings: string[];
}

/** A page of assignments, oldest first. */
export interface AssignmentList extends Paged {
  /** The assignments. */
  items: Assignment[];
}

/** What one student gets beyond everyone else. */
export interface StudentExtension {
  /** The student. */
  studentId: string;
  /**
   * Their own closing time, or null for the usual one.
   * @format date-time
   */
  closesAt: string | null;
  /**
   * More counted attempts.
   * @isInt
   */
  extraAttempts: number;
  /**
   * More time for each attempt.
   * @isInt
   */
  extraSeconds: number;
}

/** A page of extensions, in the order of the roster. */
export interface ExtensionList extends Paged {
  /** The extensions. */
  items: StudentExtension[];
}

/** What a stored assignment carries beside its settings. */
interface StorageFields {
  readonly revision?: number;
  readonly seq?: number;
}

export function presentAssignment(
  { assignment, terms, attemptsUsed }: StudentAssignment,
  withBoards: boolean,
): Assignment {
  const stored: PreparedAssignment & StorageFields = assignment;
  const { revision, seq, opensAt = null, tasks, ...settings } = stored;
  return {
    ...settings,
    status: terms.status,
    opensAt,
    closesAt: terms.closesAt === null ? null : timeOf(terms.closesAt),
    attempts: terms.attempts,
    attemptsUsed,
    timeLimitSeconds: terms.timeLimitSeconds,
    maxScore: maxScoreOf(assignment),
    tasks: tasks.map((task) => presentTask(task, withBoards)),
  };
}

function presentTask(task: Task, withBoards: boolean): AssignmentTask {
  const definition = taskDefinition(task);
  const { id, type, points } = task;
  return { id, type, points, ...definition.present(task, withBoards), summary: definition.summary(task) };
}

export function presentExtension({ closesAt, ...extension }: ExtensionRecord): StudentExtension {
  return { ...extension, closesAt: closesAt === null ? null : timeOf(closesAt) };
}
