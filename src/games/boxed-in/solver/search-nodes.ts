import type { Board, Push } from './board';
import type { Budget } from './budget';
import { Records } from './data-structures';
import { PositionTable } from './position-table';

export const NO_NODE = -1;

/** PUSH is `4 * box + direction`, and the box's old cell is where the person now stands. */
const [BOXES, SIBLING, PARENT, PUSH, COST, BOUND, FIELDS] = [0, 1, 2, 3, 4, 5, 6];

/**
 * The positions that an optimal search has come to, each with the cheapest path to it so far.
 * Those that differ only in the person's cell are siblings: they share their boxes, and form a chain.
 */
export class SearchNodes {
  private readonly boxSets: PositionTable;
  private readonly newest: Records;
  private readonly records: Records;

  constructor(boxCount: number, budget: Budget) {
    this.boxSets = new PositionTable(boxCount, budget);
    this.newest = new Records(1, budget);
    this.records = new Records(FIELDS, budget);
  }

  get count(): number {
    return this.records.count;
  }

  /** The number of a position, which is the old `count` if it is new. */
  intern(boxes: Uint16Array, person: number): number {
    const { records, newest } = this;
    const boxSet = this.boxSets.intern(boxes, 0);
    if (boxSet === newest.count) newest.set(newest.add(), 0, NO_NODE);
    const first = newest.get(boxSet, 0);
    for (let known = first; known !== NO_NODE; known = this.nextSibling(known)) {
      if (this.person(known) === person) return known;
    }
    const node = records.add();
    records.set(node, BOXES, boxSet);
    records.set(node, SIBLING, first);
    newest.set(boxSet, 0, node);
    return node;
  }

  load(node: number, board: Board): void {
    this.boxSets.load(this.records.get(node, BOXES), board);
    board.person = this.person(node);
  }

  /** The start of the chain that `node` is in. */
  firstSibling(node: number): number {
    return this.newest.get(this.records.get(node, BOXES), 0);
  }

  nextSibling(node: number): number {
    return this.records.get(node, SIBLING);
  }

  person(node: number): number {
    return this.lastPush(node) >> 2;
  }

  lastPush(node: number): number {
    return this.records.get(node, PUSH);
  }

  cost(node: number): number {
    return this.records.get(node, COST);
  }

  bound(node: number): number {
    return this.records.get(node, BOUND);
  }

  setBound(node: number, bound: number): void {
    this.records.set(node, BOUND, bound);
  }

  setPath(node: number, parent: number, push: number, cost: number): void {
    this.records.set(node, PARENT, parent);
    this.records.set(node, PUSH, push);
    this.records.set(node, COST, cost);
  }

  /** The pushes from the first node to `end`. */
  pushesTo(end: number): Push[] {
    const pushes: Push[] = [];
    for (let node = end; node !== 0; node = this.records.get(node, PARENT)) {
      pushes.push({ box: this.person(node), direction: this.lastPush(node) & 3 });
    }
    return pushes.reverse();
  }
}
