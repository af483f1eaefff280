/** How a search ended. `unsolvable` is a proof; `gave-up` means that time or memory ran out first. */
export enum SolveStatus {
  Solved = 'solved',
  Unsolvable = 'unsolvable',
  GaveUp = 'gave-up',
}

/** What to do next in a game. */
export interface Hint {
  /** Whether the game can still be won from here. */
  status: SolveStatus;
  /** The next key, or a game's own action, on a way to the win. Null unless the status is `solved` and the game is not yet won. */
  key: string | null;
  /**
   * How many moves that way has, this one included.
   * @isInt
   */
  movesLeft?: number;
  /**
   * For a lost position, the fewest undos after which it can be won, if that was found in time.
   * @isInt
   */
  undos?: number;
}
