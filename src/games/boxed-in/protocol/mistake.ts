import type { LoggedRequest, PlayedDrill } from '../../../engine/drill';

/** How the keys that a game accepted left its route. */
export interface Mistake {
  /** The request that played a wrong key. Absent if the client only stopped short. */
  readonly wrong?: LoggedRequest;
  /** The wrong key was the route's last one again. */
  readonly isDoubled: boolean;
  /** The wrong key was the one after the right one. It can be doubled too, as in `wawa`. */
  readonly isSkipped: boolean;
  /** The requests from the last right key to the wrong one, or to the end. */
  readonly leadUp: readonly LoggedRequest[];
  /** The last of those that met a fault. */
  readonly faulted?: LoggedRequest;
}

export function findMistake({ script: { route }, tally, log }: PlayedDrill): Mistake | undefined {
  if (tally.firstWrong === undefined && tally.keys === route.length) return undefined;
  const upTo = log.filter(({ number }) => number <= (tally.firstWrong ?? Infinity));
  const wrong = upTo.find(({ number }) => number === tally.firstWrong);
  const rightKeys = wrong ? wrong.keys - 1 : tally.keys;
  const leadUp = upTo.filter(({ keys }) => keys >= rightKeys);
  return {
    wrong,
    isDoubled: wrong !== undefined && wrong.played === route[rightKeys - 1],
    isSkipped: wrong !== undefined && wrong.played === route[rightKeys + 1],
    leadUp,
    faulted: leadUp.findLast(({ fault }) => fault !== undefined),
  };
}
