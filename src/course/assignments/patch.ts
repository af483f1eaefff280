import { requireInteger } from '../../engine/limits';
import { ErrorCode, invalid, Refusal } from '../../platform/errors';
import { parseZonedTime } from '../../platform/text/time';
import { ASSIGNMENT_LIMITS } from './assignment';
import { type Keep, TaskType } from './document';
import type { PreparedAssignment, PreparedTask } from './prepared';
import { inTask } from './task';

/** A change to how one task is marked. */
export interface TaskChange {
  /** The task to change. */
  id: string;
  /** The marks for a perfect result. */
  points?: number;
  /** `solve`: the share of the marks, from 0 to 1, that depends on moves against par. */
  efficiency?: number;
  /** `chase`: what a game that is not won earns, from 0 to 1, times the share arrested. */
  partial?: number;
  /** A voided task counts for nobody. */
  void?: boolean;
}

/**
 * The settings to change. The rest stay as they are, and so do the boards.
 * @example {"attempts": 5}
 */
export interface AssignmentChange {
  /** Its name in reports and gradebooks. */
  title?: string;
  /** When students may start, with a zone, or null for at once. */
  opensAt?: string | null;
  /** When every attempt ends, with a zone, or null for never. Open attempts follow it. */
  closesAt?: string | null;
  /**
   * Counted attempts for each student.
   * @isInt
   */
  attempts?: number;
  /** Whether students may make practice attempts. */
  practice?: boolean;
  /** Which attempt gives the grade. */
  keep?: Keep;
  /**
   * The time for one attempt. Open attempts follow it.
   * @isInt
   */
  timeLimitSeconds?: number;
  /** Whether students see the leaderboard. */
  leaderboard?: boolean;
  /**
   * Changes to marking. Every attempt, past and future, is marked by them.
   * @maxItems 50
   */
  tasks?: TaskChange[];
}

export function amend(assignment: PreparedAssignment, change: AssignmentChange): PreparedAssignment {
  const amended: PreparedAssignment = {
    id: assignment.id,
    title: change.title?.trim() ?? assignment.title,
    opensAt: amendTime('opensAt', assignment.opensAt, change.opensAt),
    closesAt: amendTime('closesAt', assignment.closesAt, change.closesAt),
    attempts: change.attempts ?? assignment.attempts,
    practice: change.practice ?? assignment.practice,
    keep: change.keep ?? assignment.keep,
    timeLimitSeconds: change.timeLimitSeconds ?? assignment.timeLimitSeconds,
    leaderboard: change.leaderboard ?? assignment.leaderboard,
    tasks: amendTasks(assignment.tasks, change.tasks ?? []),
  };
  const { title, opensAt, closesAt, attempts, timeLimitSeconds } = amended;
  if (title === '' || title.length > ASSIGNMENT_LIMITS.titleLength || /[\p{Cc}\p{Cs}]/u.test(title)) {
    throw invalid('title', `must be one line of 1 to ${ASSIGNMENT_LIMITS.titleLength} characters`);
  }
  if (opensAt && closesAt && closesAt <= opensAt) throw invalid('closesAt', 'must be after opensAt');
  requireInteger('attempts', attempts, 1, ASSIGNMENT_LIMITS.attempts);
  requireInteger('timeLimitSeconds', timeLimitSeconds, 1, ASSIGNMENT_LIMITS.timeLimitSeconds);
  return amended;
}

function amendTime(
  field: string,
  old: string | undefined,
  given: string | null | undefined,
): string | undefined {
  if (given === undefined) return old;
  return given === null ? undefined : new Date(parseZonedTime(field, given)).toISOString();
}

function amendTasks(tasks: readonly PreparedTask[], changes: readonly TaskChange[]): PreparedTask[] {
  const amended = [...tasks];
  changes.forEach((change, place) => {
    const index = amended.findIndex(({ id }) => id === change.id);
    try {
      if (index < 0) {
        throw invalid('id', `names no task; choose from ${tasks.map(({ id }) => id).join(', ')}`);
      }
      amended[index] = amendTask(amended[index], change);
    } catch (error) {
      throw error instanceof Refusal && error.code === ErrorCode.InvalidInput
        ? inTask(change, place, error)
        : error;
    }
  });
  return amended;
}

function amendTask(
  task: PreparedTask,
  { points, efficiency, partial, void: isVoid }: TaskChange,
): PreparedTask {
  const marks = {
    points: within('points', points ?? task.points, ASSIGNMENT_LIMITS.points),
    void: isVoid ?? task.void,
  };
  if (task.type === TaskType.Chase) {
    if (efficiency !== undefined) throw invalid('efficiency', 'is only for a solve task');
    return { ...task, ...marks, partial: within('partial', partial ?? task.partial, 1) };
  }
  if (partial !== undefined) throw invalid('partial', 'is only for a chase task');
  if (efficiency && 'room' in task && task.par === null) {
    throw invalid('efficiency', 'needs a par, and there is none');
  }
  return { ...task, ...marks, efficiency: within('efficiency', efficiency ?? task.efficiency, 1) };
}

function within(field: string, value: number, max: number): number {
  if (!(value >= 0 && value <= max)) throw invalid(field, `must be from 0 to ${max}`);
  return value;
}
