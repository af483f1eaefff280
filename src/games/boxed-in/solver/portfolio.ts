import type { Budget } from './budget';
import { Appraiser } from './greedy/appraiser';
import { surveyHindrance } from './greedy/clutter';
import { FeatureSearch } from './greedy/feature-search';
import { CountingGuide, type Guide } from './greedy/guide';
import { Meeting } from './greedy/meeting';
import { PackingGuide } from './greedy/packing-guide';
import { findPackingOrder, Homes } from './greedy/packing-order';
import { canMatch } from './lower-bound';
import { OptimalSearch } from './optimal-search';
import { type DeadlockTest, deadlockTestFor } from './pruning/deadlocks';
import { Gait } from './routes';
import type { Search, Verdict } from './search';
import { Terrain } from './terrain';

/** A search, and how many slices of work it gets in each round. */
export interface Entrant {
  readonly search: Search;
  readonly slices: number;
}

const WORK_PER_SLICE = 20_000;
const HEAD_START_SLICES = 10;
const SLICES = { exact: 1, counting: 1, backward: 2, far: 4, each: 2 };

/**
 * Finds any solution. No one search suits every room, so several take turns. Turns are measured
 * in work and not in time, so that the same room always gets the same solution.
 */
export function findAnySolution(terrain: Terrain): Verdict {
  const { budget } = terrain;
  const isLost = deadlockTestFor(terrain);
  const exact = canMatch(terrain) ? [new OptimalSearch(terrain, false, isLost)] : [];
  // An easy room gets a short solution, and is spared the others' set-up.
  const early = playRound(
    exact.map((search) => ({ search, slices: HEAD_START_SLICES })),
    budget,
  );
  if (early !== undefined) return early;
  const entrants = [
    ...greedyEntrants(terrain, isLost),
    ...exact.map((search) => ({ search, slices: SLICES.exact })),
  ];
  for (;;) {
    const verdict = playRound(entrants, budget);
    if (verdict !== undefined) return verdict;
  }
}

function playRound(entrants: readonly Entrant[], budget: Budget): Verdict | undefined {
  for (const { search, slices } of entrants) {
    const end = budget.work + slices * WORK_PER_SLICE;
    while (budget.work < end) {
      const verdict = search.step();
      if (verdict !== undefined) return verdict;
    }
  }
  return undefined;
}

export function greedyEntrants(terrain: Terrain, isLost: DeadlockTest): Entrant[] {
  const meeting = new Meeting(terrain);
  const surveyed = surveyHindrance(terrain);
  const forward = (guide: Guide, slices: number, hindrance = surveyed): Entrant => {
    const search = new FeatureSearch(terrain, new Appraiser(terrain, guide, hindrance), isLost);
    return { search: meeting.join(search), slices };
  };
  const entrants = [forward(new CountingGuide(terrain), SLICES.counting)];
  if (!canMatch(terrain)) return entrants;

  const reversed = new Terrain(terrain.maze, terrain.budget, Gait.Pull);
  const packing = (homes: Homes): Guide =>
    new PackingGuide(terrain, findPackingOrder(terrain, reversed, homes));
  entrants.push(forward(packing(Homes.Far), SLICES.far));
  // The two orders are often the same, so the second search also differs in paying hindrance no heed.
  entrants.push(forward(packing(Homes.Each), SLICES.each, new Int32Array(surveyed.length)));
  // With spare boxes there is no one position to work back from.
  if (terrain.maze.spare > 0) return entrants;

  const appraiser = new Appraiser(reversed, new CountingGuide(reversed), surveyHindrance(reversed));
  const backward = new FeatureSearch(reversed, appraiser, deadlockTestFor(reversed));
  return [...entrants, { search: meeting.join(backward), slices: SLICES.backward }];
}
