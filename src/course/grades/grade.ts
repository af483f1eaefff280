import { isDeepStrictEqual } from 'node:util';
import { sumMarks } from '../../engine/report';
import { afterPenalty, type Lateness, latenessOf } from '../assignments/late';
import { Keep, type PreparedAssignment } from '../assignments/schema';
import { scoreOf } from '../attempts/marks';
import type { CountedAttempt } from '../attempts/records';
import type { OverrideRecord } from './store';

/** All that a grade depends on in its assignment. */
export type Marking = Pick<PreparedAssignment, 'tasks' | 'keep' | 'late'>;

/** All that a grade depends on in its student. */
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

export interface WorkedGrade {
  /** Null if the student is excused, or has neither an override nor a scored attempt. */
  readonly score: number | null;
  readonly kept?: KeptAttempt;
}

/** Every grade is worked out here: first the penalties, then `keep`, and an override beats both. */
export function gradeOf(
  { tasks, keep, late }: Marking,
  { closesAt, attempts, override }: StudentWork,
): WorkedGrade {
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
export function gradesAlike(one: PreparedAssignment, other: PreparedAssignment): boolean {
  const [a, b] = [one, other].map(({ tasks, keep, late, closesAt }) => [tasks, keep, late, late && closesAt]);
  return isDeepStrictEqual(a, b);
}
