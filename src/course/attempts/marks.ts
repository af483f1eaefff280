import { type Report, reportOf, roundMarks, sumMarks } from '../../engine/report';
import type { GameResult, Task, WithPar } from '../../engine/task-definition';
import { taskDefinition } from '../../play/registry';
import type { PreparedAssignment } from '../assignments/schema';
import { type Lateness, latenessOf } from '../assignments/terms';
import type { AttemptGameRecord } from './records';
import type { AttemptWithAssignment } from './service';

export function maxScoreOfTask(task: Task): number {
  return task.void ? 0 : roundMarks(task.points);
}

export function maxScoreOf({ tasks }: PreparedAssignment): number {
  return sumMarks(tasks.map(maxScoreOfTask));
}

/** Scores are never stored, so a change of points regrades everyone. */
export function scoreOf(task: Task, result: unknown): number {
  return task.void ? 0 : roundMarks(taskDefinition(task).score(task, result));
}

/** The results of one task's games, out of those of all the attempt's. */
export function resultsOf(
  task: Task,
  games: readonly AttemptGameRecord[],
  results: readonly GameResult[],
): WithPar<GameResult>[] {
  return games.flatMap(({ task: id, par, level }, index) =>
    id === task.id ? [{ ...results[index], par, level }] : [],
  );
}

/** By the dates as they are now, so an extension that is given afterwards lifts the penalty. */
export function latenessOfAttempt({ attempt, assignment }: AttemptWithAssignment): Lateness | undefined {
  return attempt.practice ? undefined : latenessOf(assignment.late, attempt.dueAt, attempt.startedAt);
}

/** An attempt's marks, before any penalty, and feedback by the assignment as it is now, or undefined until the attempt is scored. */
export function reportOn({
  attempt: { games, outcome },
  assignment,
}: AttemptWithAssignment): Report | undefined {
  if (!outcome) return undefined;
  return reportOf(
    assignment.tasks.map((task, index) => {
      const score = scoreOf(task, outcome.results[index]);
      const maxScore = maxScoreOfTask(task);
      const feedback = taskDefinition(task)
        .feedback(task, resultsOf(task, games, outcome.endings), score)
        .trimEnd();
      return { id: task.id, passed: score === maxScore, score, maxScore, feedback };
    }),
  );
}
