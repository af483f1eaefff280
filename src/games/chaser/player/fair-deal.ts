import { Status } from '../../../engine/position';
import type { RandomSeed } from '../../../engine/random';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { type ChaserSettings, dealChaser } from '../rules/deal';
import type { Chaser } from '../rules/position';
import { countUnreachableTargets, playWithin, WORK_LIMIT } from './play-out';
import { referenceMove } from './player';

export { playOut } from './play-out';

const STEPS_PER_DEAL = 2_000;
const STEPS_PER_CELL = 5;
const STEPS_PER_DRAW = 30;

/**
 * Deals until every target can be walked to and the reference player wins, or null if work runs out first.
 * Each deal takes a new seed, and the one returned is at its start.
 */
export function findFairDeal(settings: ChaserSettings, newSeed: () => RandomSeed): Chaser | null {
  for (let budget = WORK_LIMIT; budget > 0;) {
    const deal = dealChaser(settings, newSeed());
    budget -= STEPS_PER_DEAL + deal.rows * deal.cols * STEPS_PER_CELL + deal.state.draws * STEPS_PER_DRAW;
    if (countUnreachableTargets(deal) > 0) continue;
    const { end, left } = playWithin(deal, referenceMove, budget);
    if (end.status === Status.Won) return deal;
    budget = left;
  }
  return null;
}

export function fairDeal(settings: ChaserSettings, newSeed: () => RandomSeed): Chaser {
  const start = findFairDeal(settings, newSeed);
  if (start) return start;
  const advice = 'give more energy, or fewer obstacles or targets';
  throw new Refusal(
    ErrorCode.InvalidInput,
    `no deal turns up that can be won with these settings; ${advice}`,
  );
}
