import { Status } from './position';
import { openRng, type Rng } from './random';
import { roundMarks } from './report';
import type { StrategyMarks } from './task-definition';

/** These are put together from the trial games, which is far cheaper than playing them. */
const ATTEMPTS = 2_000;
/** The largest share of the points that luck should be worth. */
const MAX_LUCK = 0.1;

/** Sums up a strategy's trial games. `markAttempt` draws an attempt's games from them, and gives its marks. */
export function strategyMarks(
  endings: readonly { readonly status: Status }[],
  markAttempt: (rng: Rng) => number,
): StrategyMarks {
  const rng = openRng({ seed: 0 });
  const scores = Array.from({ length: ATTEMPTS }, () => markAttempt(rng)).sort((a, b) => a - b);
  return {
    score: roundMarks(mean(scores)),
    spread: roundMarks(standardDeviation(scores)),
    low: roundMarks(scores[ATTEMPTS / 20]),
    high: roundMarks(scores[ATTEMPTS - 1 - ATTEMPTS / 20]),
    winRate: roundMarks(mean(endings.map(({ status }) => Number(status === Status.Won)))),
  };
}

export function isLuckLarge(points: number, { low, high }: StrategyMarks): boolean {
  return roundMarks(high - low) > roundMarks(MAX_LUCK * points);
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function standardDeviation(values: readonly number[]): number {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}
