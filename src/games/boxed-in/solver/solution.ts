import { SolveStatus } from '../../../engine/hint';

/** What a solution should have the fewest of. `any` takes the first that is found. */
export enum Optimize {
  Any = 'any',
  Moves = 'moves',
  Pushes = 'pushes',
}

/** The solver's answer for one room. */
export interface Solution {
  /** How the search ended. */
  status: SolveStatus;
  /** The moves as `l`, `u`, `r` and `d`, with capitals for pushes. Null unless solved. */
  lurd: string | null;
  /** The same moves as the keys `w`, `a`, `s` and `d`. Null unless solved. */
  keys: string | null;
  /**
   * How many moves the solution has, pushes included. Null unless solved.
   * @isInt
   */
  moves: number | null;
  /**
   * How many of the moves push a box. Null unless solved.
   * @isInt
   */
  pushes: number | null;
  /** Whether it is proven that no solution has fewer of what was to be optimized. */
  optimal: boolean;
}
