import type { BoxMove } from './search-tree';

export interface Move extends BoxMove {
  /** Lower is better. */
  readonly score: number;
}

/** Keeps the best few of any number of moves. Of equal ones the earlier wins. */
export class BestMoves {
  /** A move has to score under this to be worth offering. */
  threshold = Infinity;
  private readonly moves: Move[] = [];

  constructor(private readonly length: number) {}

  /** The best first. */
  get best(): readonly Move[] {
    return this.moves;
  }

  add(move: Move): void {
    const { moves } = this;
    let place = Math.min(moves.length, this.length - 1);
    for (; place > 0 && moves[place - 1].score > move.score; place--) moves[place] = moves[place - 1];
    moves[place] = move;
    if (moves.length === this.length) this.threshold = moves[moves.length - 1].score;
  }
}
