import type { Board } from '../board';
import type { Budget } from '../budget';
import { Records } from '../data-structures';
import { PositionTable } from '../position-table';

/** A whole-box move, from the spot before it to the spot after. */
export interface BoxMove {
  readonly from: number;
  readonly to: number;
}

export const NO_PARENT = -1;

const [PARENT, FROM, TO, FIELDS] = [0, 1, 2, 3];

/** The positions that a search has come to, each with the move that first led to it. */
export class SearchTree {
  readonly positions: PositionTable;
  private readonly links: Records;

  constructor(boxCount: number, budget: Budget) {
    this.positions = new PositionTable(boxCount, budget);
    this.links = new Records(FIELDS, budget);
  }

  /** Gives the number of the position, or undefined if it was there already. */
  add({ boxes, person }: Board, parent: number, from: number, to: number): number | undefined {
    const { links } = this;
    const node = this.positions.intern(boxes, person);
    if (node < links.count) return undefined;
    links.set(links.add(), PARENT, parent);
    links.set(node, FROM, from);
    links.set(node, TO, to);
    return node;
  }

  /** The moves between `end` and its root, the last first. */
  movesBackFrom(end: number): BoxMove[] {
    const { links } = this;
    const boxMoves: BoxMove[] = [];
    for (let node = end; links.get(node, PARENT) !== NO_PARENT; node = links.get(node, PARENT)) {
      boxMoves.push({ from: links.get(node, FROM), to: links.get(node, TO) });
    }
    return boxMoves;
  }
}
