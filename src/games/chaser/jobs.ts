import { type Report, roundMarks } from '../../engine/report';
import type { Baseline } from '../../engine/task-definition';
import { newSecretSeed } from '../../platform/ids';
import { checkRuns } from './checker/check';
import { fairDeal } from './player/fair-deal';
import { nearestMove } from './player/nearest';
import { playOut } from './player/play-out';
import type { ChaseTask } from './task';
import { chaseResult, chaseScore } from './task/marks';

const TRIAL_GAMES = { min: 3, max: 500 };
const TRIAL_MS = 500;

/** What plain chase-the-nearest makes of a task. */
export function baseline(task: ChaseTask): Baseline {
  const until = performance.now() + TRIAL_MS;
  const games = [];
  while (games.length < (performance.now() < until ? TRIAL_GAMES.max : TRIAL_GAMES.min)) {
    const start = fairDeal(task.settings, newSecretSeed);
    const { status, state } = playOut(start, nearestMove);
    games.push({ status, targets: start.state.targets.length, targetsLeft: state.targets.length });
  }
  const result = chaseResult(games);
  const winRate = Math.round((100 * result.wins) / result.games) / 100;
  return { score: task.void ? 0 : roundMarks(chaseScore(task, result)), winRate, games: result.games };
}

export function markRuns(input: Parameters<typeof checkRuns>): Report {
  return checkRuns(...input);
}
