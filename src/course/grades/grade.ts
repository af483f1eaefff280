import { isDeepStrictEqual } from 'node:util';
import { sumMarks } from '../../engine/report';
import { Keep, type PreparedAssignment } from '../assignments/schema';
import { afterPenalty, type Lateness, latenessOf } from '../assignments/terms';
import { scoreOf } from '../attempts/marks';
import type { CountedAttempt } from '../attempts/records';
import type { OverrideRecord } from './store';

/** The settings of an assignment that a grade depends on. */
export type GradingPolicy = Pick<PreparedAssignment, 'tasks' | 'keep' | 'late'>;

/** The records of a student that a grade depends on. */
export interface StudentWork {
  /** Their own closing time, any extension included. */
  readonly closesAt: number | null;
  /** Oldest first. */
  readonly attempts: readonly Pick<CountedAttempt, 'id' | 'startedAt' | 'results'>[];
  readonly override?: OverrideRecord;
}

/** The attempt that `keep` chose. */
export interface KeptAttempt {
  readonly id: string;
  /** After any penalty. */
  readonly score: number;
  /** Before any penalty, in the order of the tasks. */
  readonly taskScores: readonly number[];
  readonly lateness?: Lateness;
}

export interface ComputedGrade {
  /** Null if the student is excused, or has neither an override nor a scored attempt. */
  readonly score: number | null;
  readonly kept?: KeptAttempt;
}

/** Every grade is worked out here: first the penalties, then `keep`, and an override beats both. */
export function gradeOf(
  { tasks, keep, late }: GradingPolicy,
  { closesAt, attempts, override }: StudentWork,
): ComputedGrade {
  let kept: KeptAttempt | undefined;
  for (const { id, startedAt, results } of attempts) {
    if (!results) continue;
    const taskScores = tasks.map((task, index) => scoreOf(task, results[index]));
    const lateness = latenessOf(late, closesAt, startedAt);
    const score = afterPenalty(sumMarks(taskScores), lateness);
    if (!kept || keep === Keep.Last || score > kept.score) kept = { id, score, taskScores, lateness };
  }
  return { score: override ? override.score : (kept?.score ?? null), kept };
}

/** Whether two versions of an assignment are sure to give the same work the same grade. */
export function hasSameGrading(one: PreparedAssignment, other: PreparedAssignment): boolean {
  const [a, b] = [one, other].map(({ tasks, keep, late, closesAt }) => [tasks, keep, late, late && closesAt]);
  return isDeepStrictEqual(a, b);
}
