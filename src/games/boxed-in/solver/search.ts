import type { Push } from './board';

/** The pushes that win, or null for a proof that none do. */
export type SearchResult = Push[] | null;

/** A search that goes a step at a time, so that several can take turns. */
export interface Search {
  /** Gives undefined until the search has ended. */
  step(): SearchResult | undefined;
}
