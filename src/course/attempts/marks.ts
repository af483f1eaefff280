import { type Report, reportOf } from '../../engine/report';
import { maxScoreOfTask } from '../assignments/prepared';
import { feedbackOn } from './feedback';
import { scoreOf } from './score';
import { byTask } from './scorer';
import type { AttemptWithAssignment } from './service';

/** An attempt's marks and feedback by the assignment as it is now, or undefined while the attempt is open. */
export function reportOn({
  attempt: { games, scoring },
  assignment,
}: AttemptWithAssignment): Report | undefined {
  if (!scoring) return undefined;
  const played = byTask(games, scoring.endings);
  return reportOf(
    assignment.tasks.map((task, index) => {
      const score = scoreOf(task, scoring.results[index]);
      const maxScore = maxScoreOfTask(task);
      const feedback = feedbackOn(task, played[index].endings, played[index].par);
      return { id: task.id, passed: score === maxScore, score, maxScore, feedback };
    }),
  );
}
