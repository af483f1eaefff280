import type { Carry } from './tree';

export interface Move extends Carry {
  /** Lower is better. */
  readonly score: number;
}

/** Keeps the best few of any number of moves. Of equal ones the earlier wins. */
export class Shortlist {
  /** A move has to score under this to be worth offering. */
  bar = Infinity;
  private readonly moves: Move[] = [];

  constructor(private readonly length: number) {}

  /** The best first. */
  get best(): readonly Move[] {
    return this.moves;
  }

  offer(move: Move): void {
    const { moves } = this;
    let place = Math.min(moves.length, this.length - 1);
    for (; place > 0 && moves[place - 1].score > move.score; place--) moves[place] = moves[place - 1];
    moves[place] = move;
    if (moves.length === this.length) this.bar = moves[moves.length - 1].score;
  }
}
