import { roundMarks } from '../../../engine/report';
import type { Baseline } from '../../../engine/task-definition';
import { TRIAL_GAMES } from './baseline';
import type { ChaseTask } from './index';

/** The least share of the points by which a path-finder should beat the starter. */
const MIN_LEAD = 0.25;
/** The largest share of the points that luck should be worth. */
const MAX_LUCK = 0.1;

/** The ways in which a task's marks might not measure the student's work. */
export function chaseWarnings(task: ChaseTask, baseline: Baseline): string[] {
  const { points } = task;
  if (task.void || points === 0) return [];
  const { score, low, high, games, starter } = baseline;
  return [
    !task.closeHints &&
      'a client can copy its board into a practice game and follow the hints there. Set closeHints: true.',
    (score - starter.score < MIN_LEAD * points || starter.high >= low) &&
      `it cannot tell a path-finder (${score} of ${points}) from the unedited starter (${starter.score}) reliably. ` +
        'Try more obstacles, targets and games, and partial: 0.',
    roundMarks(high - low) > roundMarks(MAX_LUCK * points) &&
      `luck is worth over a tenth of it: a path-finder scores anything from ${low} to ${high} of ${points}. ` +
        'Try more energy or games, or a lower fullMarksAt.',
    games < TRIAL_GAMES.min && `its baseline is rough, as only ${games} trial games could be played.`,
  ].filter((warning) => warning !== false);
}
