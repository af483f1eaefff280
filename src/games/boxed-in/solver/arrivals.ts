import type { Board, Push } from './board';
import type { Budget } from './budget';
import { PositionTable } from './position-table';
import { Records } from './records';

export const NO_ARRIVAL = -1;

/** PUSH is `4 * box + direction`, and the box's old cell is where the person now stands. */
const [BOXES, SIBLING, PARENT, PUSH, COST, BOUND, FIELDS] = [0, 1, 2, 3, 4, 5, 6];

/**
 * The positions that an optimal search has come to, each with the cheapest way to it so far.
 * Those that differ only in the person's cell are siblings: they share their boxes, and form a chain.
 */
export class Arrivals {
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
    if (boxSet === newest.count) newest.set(newest.add(), 0, NO_ARRIVAL);
    const first = newest.get(boxSet, 0);
    for (let known = first; known !== NO_ARRIVAL; known = this.nextSibling(known)) {
      if (this.person(known) === person) return known;
    }
    const arrival = records.add();
    records.set(arrival, BOXES, boxSet);
    records.set(arrival, SIBLING, first);
    newest.set(boxSet, 0, arrival);
    return arrival;
  }

  load(arrival: number, board: Board): void {
    this.boxSets.load(this.records.get(arrival, BOXES), board);
    board.person = this.person(arrival);
  }

  /** The start of the chain that `arrival` is in. */
  firstSibling(arrival: number): number {
    return this.newest.get(this.records.get(arrival, BOXES), 0);
  }

  nextSibling(arrival: number): number {
    return this.records.get(arrival, SIBLING);
  }

  person(arrival: number): number {
    return this.lastPush(arrival) >> 2;
  }

  lastPush(arrival: number): number {
    return this.records.get(arrival, PUSH);
  }

  cost(arrival: number): number {
    return this.records.get(arrival, COST);
  }

  bound(arrival: number): number {
    return this.records.get(arrival, BOUND);
  }

  setBound(arrival: number, bound: number): void {
    this.records.set(arrival, BOUND, bound);
  }

  setWay(arrival: number, parent: number, push: number, cost: number): void {
    this.records.set(arrival, PARENT, parent);
    this.records.set(arrival, PUSH, push);
    this.records.set(arrival, COST, cost);
  }

  /** The pushes from the first arrival to `end`. */
  pushesTo(end: number): Push[] {
    const pushes: Push[] = [];
    for (let arrival = end; arrival !== 0; arrival = this.records.get(arrival, PARENT)) {
      pushes.push({ box: this.person(arrival), direction: this.lastPush(arrival) & 3 });
    }
    return pushes.reverse();
  }
}
