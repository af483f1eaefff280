import type { MarkingResult } from '../../autograder/reports/result';
import type { PreparedAssignment } from '../../course/assignments/schema';
import { maxScoreOfTask, reportOn } from '../../course/attempts/marks';
import type { AttemptRecord } from '../../course/attempts/records';
import { type Attempt, AttemptStatus, presentAttempt } from '../../course/attempts/wire';
import { type Report, reportOf } from '../../engine/report';
import { timeOf } from '../../platform/http/wire';
import { newId } from '../../platform/ids';

/** The marks for a finished attempt, or a zero for every task if there was none. */
export function marksFor(
  assignment: PreparedAssignment,
  attempt: AttemptRecord | undefined,
): Pick<MarkingResult, 'report' | 'json'> {
  const finished = attempt && { attempt, assignment };
  const report = finished && reportOn(finished);
  return report
    ? { report, json: presentAttempt(finished) }
    : zeroMarks(assignment, 'No attempt was started.');
}

export function zeroMarks(
  assignment: PreparedAssignment,
  feedback: string,
): Pick<MarkingResult, 'report' | 'json'> {
  const zeros = reportOf(
    assignment.tasks.map((task) => {
      const maxScore = maxScoreOfTask(task);
      return { id: task.id, passed: false, score: 0, maxScore, feedback };
    }),
  );
  return { report: zeros, json: attemptWithoutGames(assignment, zeros) };
}

function attemptWithoutGames(assignment: PreparedAssignment, report: Report): Attempt {
  const now = timeOf(Date.now());
  return {
    id: newId(),
    assignmentId: assignment.id,
    ownerId: newId(),
    status: AttemptStatus.Finished,
    practice: false,
    number: 1,
    startedAt: now,
    deadline: now,
    finishedAt: now,
    games: [],
    score: report.score,
    maxScore: report.maxScore,
    tasks: report.parts.map(({ passed, ...task }) => task),
  };
}
