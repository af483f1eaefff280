import type { Budget } from './budget';
import { BidirectionalJoin } from './greedy/bidirectional-join';
import { FeatureSearch } from './greedy/feature-search';
import { MoveScorer } from './greedy/move-scorer';
import { measureObstruction } from './greedy/obstruction';
import { findPackingOrder, StartCells } from './greedy/packing-order';
import { GoalCountProgress, PackingProgress, type ProgressMeasure } from './greedy/progress';
import { canMatch } from './lower-bound';
import { OptimalSearch } from './optimal-search';
import { type DeadlockTest, deadlockTestFor } from './pruning/deadlocks';
import { MoveMode } from './routes';
import { type Search, SearchContext, type SearchResult } from './search-context';

/** A search, and how many slices of work it gets in each round. */
export interface ScheduledSearch {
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
export function findAnySolution(context: SearchContext): SearchResult {
  const { budget } = context;
  const isLost = deadlockTestFor(context);
  const exact = canMatch(context) ? [new OptimalSearch(context, false, isLost)] : [];
  // An easy room gets a short solution, and is spared the others' set-up.
  const early = runRound(
    exact.map((search) => ({ search, slices: HEAD_START_SLICES })),
    budget,
  );
  if (early !== undefined) return early;
  const searches = [
    ...greedySearches(context, isLost),
    ...exact.map((search) => ({ search, slices: SLICES.exact })),
  ];
  for (;;) {
    const result = runRound(searches, budget);
    if (result !== undefined) return result;
  }
}

function runRound(searches: readonly ScheduledSearch[], budget: Budget): SearchResult | undefined {
  for (const { search, slices } of searches) {
    const end = budget.work + slices * WORK_PER_SLICE;
    while (budget.work < end) {
      const result = search.step();
      if (result !== undefined) return result;
    }
  }
  return undefined;
}

export function greedySearches(context: SearchContext, isLost: DeadlockTest): ScheduledSearch[] {
  const join = new BidirectionalJoin(context);
  const measured = measureObstruction(context);
  const forward = (measure: ProgressMeasure, slices: number, obstruction = measured): ScheduledSearch => {
    const search = new FeatureSearch(context, new MoveScorer(context, measure, obstruction), isLost);
    return { search: join.add(search), slices };
  };
  const searches = [forward(new GoalCountProgress(context), SLICES.counting)];
  if (!canMatch(context)) return searches;

  const reversed = new SearchContext(context.maze, context.budget, MoveMode.Pull);
  const packing = (startCells: StartCells): ProgressMeasure =>
    new PackingProgress(context, findPackingOrder(context, reversed, startCells));
  searches.push(forward(packing(StartCells.Far), SLICES.far));
  // The two orders are often the same, so the second search also differs in ignoring obstruction.
  searches.push(forward(packing(StartCells.Each), SLICES.each, new Int32Array(measured.length)));
  // With spare boxes there is no one position to work back from.
  if (context.maze.spare > 0) return searches;

  const scorer = new MoveScorer(reversed, new GoalCountProgress(reversed), measureObstruction(reversed));
  const backward = new FeatureSearch(reversed, scorer, deadlockTestFor(reversed));
  return [...searches, { search: join.add(backward), slices: SLICES.backward }];
}
