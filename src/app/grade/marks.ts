import type { MarkingResult } from '../../autograder/reports/result';
import type { PreparedAssignment } from '../../course/assignments/schema';
import { maxScoreOfTask, reportOn } from '../../course/attempts/marks';
import type { AttemptWithAssignment } from '../../course/attempts/service';
import { type Attempt, AttemptStatus, presentAttempt } from '../../course/attempts/wire';
import { type Report, reportOf } from '../../engine/report';
import type { Member } from '../../platform/caller';
import { timeOf } from '../../platform/http/wire';
import { newId } from '../../platform/ids';

/** The marks for a finished attempt, or a zero for every task if there was none. */
export function marksFor(
  assignment: PreparedAssignment,
  student: Member,
  finished: AttemptWithAssignment | undefined,
): Pick<MarkingResult, 'report' | 'json'> {
  const report = finished && reportOn(finished);
  if (report) return { report, json: presentAttempt(finished) };

  const zeros = reportOf(
    assignment.tasks.map((task) => {
      const maxScore = maxScoreOfTask(task);
      return { id: task.id, passed: false, score: 0, maxScore, feedback: 'No attempt was started.' };
    }),
  );
  return { report: zeros, json: attemptWithoutGames(assignment, student, zeros) };
}

function attemptWithoutGames(assignment: PreparedAssignment, student: Member, report: Report): Attempt {
  const now = timeOf(Date.now());
  return {
    id: newId(),
    assignmentId: assignment.id,
    ownerId: student.id,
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
