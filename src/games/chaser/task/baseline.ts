import { isLuckLarge, standardDeviation, strategyMarks } from '../../../engine/baseline';
import type { RandomSeed } from '../../../engine/random';
import type { Baseline, StrategyMarks } from '../../../engine/task-definition';
import { fairDeal, findFairDeal } from '../player/fair-deal';
import { nearestMove, playAsStarter } from '../player/naive-players';
import { playOut } from '../player/play-out';
import type { Chaser } from '../rules/position';
import type { ChaseTask } from './index';
import { chaseResult, chaseScore, type Ending } from './marks';

/** The trial goes on until each mean is known to within this standard error, as a share of the points. */
const STANDARD_ERROR = 0.015;
export const TRIAL_GAMES = { min: 300, max: 2_000 };
/** Only the largest boards run out of time. */
const TRIAL_MS = 10_000;
/** A task is refused unless this many fair deals turn up in a row. */
const REQUIRED_DEALS = 3;

/** What a path-finder and the starter make of a task. The seeds are fixed, so each upload of it says the same. */
export function baseline(task: ChaseTask): Baseline {
  let seed = 0;
  const newSeed = (): RandomSeed => ({ seed: seed++ });
  const until = performance.now() + TRIAL_MS;
  const pathFinder: Ending[] = [];
  const starter: Ending[] = [];
  for (let games = 0; games < TRIAL_GAMES.max; games++) {
    if (games >= REQUIRED_DEALS && performance.now() > until) break;
    const isTimeToCheck = games >= TRIAL_GAMES.min && games % 100 === 0;
    if (isTimeToCheck && isStable(task, pathFinder) && isStable(task, starter)) break;
    const start = (games < REQUIRED_DEALS ? fairDeal : findFairDeal)(task.settings, newSeed);
    if (!start) break;
    pathFinder.push(endingOf(start, playOut(start, nearestMove)));
    starter.push(endingOf(start, playAsStarter(start)));
  }
  return { ...marksOf(task, pathFinder), games: pathFinder.length, starter: marksOf(task, starter) };
}

function endingOf(start: Chaser, { status, state }: Chaser): Ending {
  return { status, targets: start.state.targets.length, targetsLeft: state.targets.length };
}

function isStable(task: ChaseTask, endings: readonly Ending[]): boolean {
  const unscaled = { ...task, points: 1, fullMarksAt: 1 };
  const shares = endings.map((ending) => chaseScore(unscaled, chaseResult([ending])));
  return standardDeviation(shares) / task.fullMarksAt / Math.sqrt(shares.length) <= STANDARD_ERROR;
}

function marksOf(task: ChaseTask, endings: readonly Ending[]): StrategyMarks {
  return strategyMarks(endings, (rng) => {
    const games = Array.from({ length: task.games }, () => endings[rng.below(endings.length)]);
    return task.void ? 0 : chaseScore(task, chaseResult(games));
  });
}

/** The least share of the points by which a path-finder should beat the starter. */
const MIN_LEAD = 0.25;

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
    isLuckLarge(points, baseline) &&
      `luck is worth over a tenth of it: a path-finder scores anything from ${low} to ${high} of ${points}. ` +
        'Try more energy or games, or a lower fullMarksAt.',
    games < TRIAL_GAMES.min && `its baseline is rough, as only ${games} trial games could be played.`,
  ].filter((warning) => warning !== false);
}
