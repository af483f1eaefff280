import { FREE, type Push } from './board';
import type { Budget } from './budget';
import { type Maze, opposite } from './maze';
import { Regions } from './regions';

/** The distance to where a box cannot go. It exceeds any real one, and a hundred of it fit 31 bits. */
export const FAR = 2 ** 23;

/** Pulling is pushing with time reversed. */
export enum MoveMode {
  Push,
  Pull,
}

const UNCUT = -1;

/**
 * Everywhere that one box can be taken while the others stand still.
 * A spot, `4 * cell + side`, is a box's cell and the direction from it in which the person stands.
 */
export class Routes {
  readonly regions: Regions;
  /** The fewest pushes or pulls to each spot. */
  readonly distances: Int32Array;
  /** The first `count` are the spots reached, nearest first, but for those a mere walk from another. */
  readonly arrivals: Int32Array;
  count = 0;
  /** For each spot, the spot on the same cell at which the box arrived. */
  private readonly arrivedAs: Int32Array;
  private cells: Uint8Array = new Uint8Array();

  constructor(
    private readonly maze: Maze,
    private readonly budget: Budget,
  ) {
    this.regions = new Regions(maze, budget);
    this.distances = budget.integers(4 * maze.size);
    this.arrivals = budget.integers(4 * maze.size);
    this.arrivedAs = budget.integers(4 * maze.size);
  }

  /** Sets the obstacles, among which the moving box must not be. */
  setObstacles(cells: Uint8Array): void {
    this.cells = cells;
    this.regions.compute(cells);
  }

  /** The spot of a box on `box` when the person is at `person`. */
  spotOf(box: number, person: number): number {
    return 4 * box + this.regions.sideOf(box, person, this.cells);
  }

  personAt(spot: number): number {
    return this.maze.next[spot];
  }

  /** Takes the box from `spot`, keeping off the spots that `avoid` marks. */
  exploreFrom(spot: number, mode: MoveMode, avoid?: Uint8Array): void {
    this.reset();
    this.arrive(spot, 0);
    this.spread(mode, avoid);
  }

  /** Takes a box from the nearest of `starts`, with the person on any side. */
  exploreFromAny(starts: Iterable<number>, mode: MoveMode): void {
    this.reset();
    for (const cell of starts) {
      for (let spot = 4 * cell; spot < 4 * cell + 4; spot++) {
        if (this.distances[spot] === FAR && this.cells[this.personAt(spot)] === FREE) this.arrive(spot, 0);
      }
    }
    this.spread(mode);
  }

  /** The distance to `cell`, on whichever side the person ends. */
  distanceTo(cell: number): number {
    const { distances } = this;
    const spot = 4 * cell;
    return Math.min(distances[spot], distances[spot + 1], distances[spot + 2], distances[spot + 3]);
  }

  /** The pushes that lead to `spot`, after exploring by pushes. */
  pushesTo(spot: number): Push[] {
    const pushes: Push[] = [];
    for (let at = this.arrivedAs[spot]; this.distances[at] > 0;) {
      const side = at & 3;
      const box = this.personAt(at);
      pushes.push({ box, direction: opposite(side) });
      at = this.arrivedAs[4 * box + side];
    }
    return pushes.reverse();
  }

  private reset(): void {
    this.distances.fill(FAR);
    this.count = 0;
  }

  private spread(mode: MoveMode, avoid?: Uint8Array): void {
    const { cells, distances, arrivals, arrivedAs } = this;
    const { next, size } = this.maze;
    for (let head = 0; head < this.count; head++) {
      const arrival = arrivals[head];
      const first = arrival & ~3;
      for (let side = 0; side < 4; side++) {
        if (arrivedAs[first + side] !== arrival || distances[first + side] === FAR) continue;
        const to = next[first + (mode === MoveMode.Push ? opposite(side) : side)];
        const spot = 4 * to + side;
        if (cells[to] !== FREE || distances[spot] !== FAR || cells[next[spot]] !== FREE) continue;
        if (avoid === undefined || avoid[spot] === 0) this.arrive(spot, distances[arrival] + 1);
      }
    }
    this.budget.spend(3 * this.count + (size >> 2));
  }

  /** Reaches `arrival`, and with it every other side of the box that the person can walk round to. */
  private arrive(arrival: number, distance: number): void {
    const { regions, cells } = this;
    const { next } = this.maze;
    const box = arrival >> 2;
    const piece = regions.isCut(box) ? regions.pieceOf(box, next[arrival]) : UNCUT;
    this.arrivals[this.count++] = arrival;
    for (let spot = 4 * box; spot < 4 * box + 4; spot++) {
      if (cells[next[spot]] !== FREE) continue;
      if (piece !== UNCUT && regions.pieceOf(box, next[spot]) !== piece) continue;
      this.distances[spot] = distance;
      this.arrivedAs[spot] = arrival;
    }
  }
}
