import { SolveStatus } from '../../../engine/hint';
import { Status } from '../../../engine/position';
import type { RandomSeed } from '../../../engine/random';
import { shortestWin } from '../../../engine/search';
import { invalid } from '../../../platform/errors';
import { AddedPosition } from '../position';
import type { Rules } from '../rules';
import type { Settings } from '../settings';

/** A deal that is not over, and not known to be unwinnable. */
export interface SearchedDeal {
  readonly start: AddedPosition;
  /** The fewest moves that win it, or null if the search gave up. */
  readonly fewest: number | null;
}

const SEARCH = { maxPositions: 50_000, timeLimitMs: 5_000 };
const MAX_DEALS = 500;
const TIME_LIMIT_MS = 15_000;

/** Deals until one is fit for marks. With `needsProof`, that is only one that the search has won. */
export function fairDeal(
  rules: Rules,
  settings: Settings,
  newSeed: () => RandomSeed,
  needsProof: boolean,
): SearchedDeal {
  const until = performance.now() + TIME_LIMIT_MS;
  let deals = 0;
  for (; deals < MAX_DEALS && performance.now() < until; deals++) {
    const start = AddedPosition.deal(rules, settings, newSeed());
    if (start.status !== Status.Playing) continue;
    const deadline = performance.now() + SEARCH.timeLimitMs;
    const { status, keys } = shortestWin(start, {
      ...SEARCH,
      isOutOfTime: () => performance.now() > deadline,
    });
    if (status === SolveStatus.Solved) return { start, fewest: keys.length };
    if (status === SolveStatus.GaveUp && !needsProof) return { start, fewest: null };
  }
  throw invalid(
    'settings',
    `give no fair game: each of ${deals} deals was already over, or could not be won`,
  );
}
