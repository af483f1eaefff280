import { SolveStatus } from '../../../engine/hint';
import { Status } from '../../../engine/position';
import type { RandomSeed } from '../../../engine/random';
import { shortestWin } from '../../../engine/search';
import { invalid, unavailable } from '../../../platform/errors';
import { AddedPosition } from '../position';
import type { Rules } from '../rules';
import type { Settings } from '../settings';

/** A deal that is not over, and not known to be unwinnable. */
export interface SearchedDeal {
  readonly start: AddedPosition;
  /** The fewest moves that win it, or null if the search gave up. */
  readonly fewest: number | null;
}

export interface DealOptions {
  /** Only a deal that the search has won will do. */
  readonly needsProof: boolean;
  /** The same seeds must give the same deal, however slow the machine is. */
  readonly isRepeatable?: boolean;
}

const MAX_POSITIONS = 50_000;
const MAX_DEALS = 500;
const USUAL_MS = { search: 5_000, all: 15_000 };
/** Long enough for the count of positions to end a search first, and within the minute that a worker's job has. */
const REPEATABLE_MS = { search: 45_000, all: 45_000 };

/** Deals until one is fit for marks. */
export function fairDeal(
  rules: Rules,
  settings: Settings,
  newSeed: () => RandomSeed,
  { needsProof, isRepeatable = false }: DealOptions,
): SearchedDeal {
  const limitMs = isRepeatable ? REPEATABLE_MS : USUAL_MS;
  const until = performance.now() + limitMs.all;
  let deals = 0;
  for (; deals < MAX_DEALS && performance.now() < until; deals++) {
    const start = AddedPosition.deal(rules, settings, newSeed());
    if (start.status !== Status.Playing) continue;
    const deadline = performance.now() + limitMs.search;
    const { status, keys } = shortestWin(start, {
      maxPositions: MAX_POSITIONS,
      isOutOfTime: () => performance.now() > deadline,
    });
    if (status === SolveStatus.Solved) return { start, fewest: keys.length };
    if (status === SolveStatus.GaveUp && !needsProof) return { start, fewest: null };
  }
  // The other refusal makes the caller go on to new seeds.
  if (isRepeatable && deals < MAX_DEALS) {
    throw unavailable(`No fair deal turned up in ${limitMs.all / 1000} s. The machine may be too busy.`);
  }
  throw invalid(
    'settings',
    `give no fair game: each of ${deals} deals was already over, or could not be won`,
  );
}
