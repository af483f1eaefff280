import { Arrivals, NO_ARRIVAL } from './arrivals';
import { Board, FREE } from './board';
import { Heap } from './heap';
import { type LowerBound, lowerBoundFor } from './lower-bound';
import { opposite } from './maze';
import { Corrals } from './pruning/corral';
import type { DeadlockTest } from './pruning/deadlocks';
import { Freeze } from './pruning/freeze';
import { Reach } from './reach';
import type { Search, Verdict } from './search';
import type { Terrain } from './terrain';

/** In place of a bound. */
const LOST = -1;
/** The costlier deadlock tests pay only in a search that has turned out to be long. */
const ARRIVALS_BEFORE_DEEP_TESTS = 20_000;

/** A* over pushes. When moves are counted, a push also costs the walk to it. */
export class OptimalSearch implements Search {
  private readonly board: Board;
  private readonly arrivals: Arrivals;
  private readonly open: Heap;
  private readonly reach: Reach;
  private readonly freeze: Freeze;
  private readonly corrals: Corrals;
  private readonly bound: LowerBound;

  constructor(
    private readonly terrain: Terrain,
    private readonly countsMoves: boolean,
    private readonly isLost: DeadlockTest,
  ) {
    const { maze, budget } = terrain;
    this.board = new Board(maze);
    this.arrivals = new Arrivals(maze.boxes.length, budget);
    this.open = new Heap(budget);
    this.reach = new Reach(maze, budget);
    this.freeze = new Freeze(terrain);
    this.corrals = new Corrals(terrain);
    this.bound = lowerBoundFor(terrain);

    const estimate = this.bound.of(this.board);
    if (estimate === Infinity) return;
    const start = this.arrivals.intern(this.board.boxes, maze.person);
    this.arrivals.setWay(start, NO_ARRIVAL, 4 * maze.person, 0);
    this.arrivals.setBound(start, estimate);
    this.open.push(start, estimate, estimate);
  }

  step(): Verdict | undefined {
    const { open, arrivals, board } = this;
    if (open.size === 0) return null;
    const rank = open.lowestRank;
    const arrival = open.pop();
    if (arrivals.bound(arrival) === 0) return arrivals.pushesTo(arrival);
    const isOutdated = rank > arrivals.cost(arrival) + arrivals.bound(arrival);
    if (isOutdated) return undefined;
    arrivals.load(arrival, board);
    this.reach.explore(board.cells, board.person);
    if (this.isWorthExpanding(arrival)) this.expand(arrival);
    return undefined;
  }

  /** Not if it is lost, nor if the person could walk here as cheaply from a sibling. */
  private isWorthExpanding(arrival: number): boolean {
    const { arrivals, reach } = this;
    const cost = arrivals.cost(arrival);
    let isTested = arrivals.count < ARRIVALS_BEFORE_DEEP_TESTS;
    for (
      let other = arrivals.firstSibling(arrival);
      other !== NO_ARRIVAL;
      other = arrivals.nextSibling(other)
    ) {
      if (other === arrival || !reach.has(arrivals.person(other))) continue;
      if (arrivals.bound(other) === LOST) return false;
      const saving = cost - arrivals.cost(other) - this.walkTo(arrivals.person(other));
      if (saving > 0 || (saving === 0 && (this.countsMoves || other < arrival))) return false;
      isTested ||= arrivals.cost(other) < cost;
    }
    const moved = this.terrain.maze.next[arrivals.lastPush(arrival)];
    if (isTested || !this.isLost(this.board, reach, moved)) return true;
    arrivals.setBound(arrival, LOST);
    return false;
  }

  private expand(arrival: number): void {
    const { board, reach, corrals } = this;
    const { maze, isForbidden } = this.terrain;
    const cost = this.arrivals.cost(arrival) + 1;
    // Putting pushes off adds none, but it may well lengthen the walks.
    if (!this.countsMoves) corrals.focus(board, reach);
    this.bound.of(board);
    for (let index = 0; index < board.count; index++) {
      const box = board.boxes[index];
      if (!corrals.allows(box)) continue;
      for (let direction = 0; direction < 4; direction++) {
        const from = maze.next[4 * box + opposite(direction)];
        const to = maze.next[4 * box + direction];
        if (!reach.has(from) || board.cells[to] !== FREE || isForbidden[to]) continue;
        board.moveBox(index, to);
        if (!this.freeze.isFatal(board, to)) {
          this.visit(arrival, index, 4 * box + direction, cost + this.walkTo(from));
        }
        board.moveBox(index, box);
      }
    }
  }

  /** Queues the position on the board, unless it is lost or a way to it as cheap is known. */
  private visit(parent: number, index: number, push: number, cost: number): void {
    const { arrivals, board } = this;
    const known = arrivals.count;
    const arrival = arrivals.intern(board.boxes, push >> 2);
    if (arrival === known) {
      const estimate = this.bound.after(index, 4 * board.boxes[index] + opposite(push & 3));
      arrivals.setBound(arrival, estimate < Infinity ? estimate : LOST);
    } else if (arrivals.cost(arrival) <= cost) return;
    arrivals.setWay(arrival, parent, push, cost);
    const estimate = arrivals.bound(arrival);
    if (estimate !== LOST) this.open.push(arrival, cost + estimate, estimate);
  }

  private walkTo(cell: number): number {
    return this.countsMoves ? this.reach.steps[cell] : 0;
  }
}
