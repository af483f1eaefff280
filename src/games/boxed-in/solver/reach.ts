import { FREE } from './board';
import type { Budget } from './budget';
import { StampedSet } from './data-structures';
import type { Maze } from './maze';

/** Where the person can walk without pushing, and how far it is. */
export class Reach {
  readonly steps: Int32Array;
  /** How many cells are in reach. */
  area = 0;
  private readonly seen: StampedSet;
  private readonly queue: Int32Array;

  constructor(
    private readonly maze: Maze,
    private readonly budget: Budget,
  ) {
    this.steps = budget.integers(maze.size);
    this.queue = budget.integers(maze.size);
    this.seen = new StampedSet(maze.size + 1);
  }

  has(cell: number): boolean {
    return this.seen.has(cell);
  }

  /** The lowest cell of each region of free floor. */
  regionsOf(cells: Uint8Array): number[] {
    const unseen = cells.map((content) => Number(content === FREE));
    const regions: number[] = [];
    for (let cell = unseen.indexOf(1); cell >= 0; cell = unseen.indexOf(1, cell)) {
      regions.push(this.explore(cells, cell));
      for (let index = 0; index < this.area; index++) unseen[this.queue[index]] = 0;
    }
    return regions;
  }

  /** Gives the lowest cell in reach, which names the whole region. It may stop early on finding `goal`. */
  explore(cells: Uint8Array, start: number, goal = -1): number {
    const { steps, seen, queue } = this;
    const { next } = this.maze;
    seen.clear();
    seen.add(start);
    steps[start] = 0;
    queue[0] = start;
    let lowest = start;
    let length = 1;
    for (let head = 0; head < length && queue[head] !== goal; head++) {
      const cell = queue[head];
      if (cell < lowest) lowest = cell;
      for (let link = 4 * cell; link < 4 * cell + 4; link++) {
        const other = next[link];
        if (cells[other] !== FREE || seen.has(other)) continue;
        seen.add(other);
        steps[other] = steps[cell] + 1;
        queue[length++] = other;
      }
    }
    this.area = length;
    this.budget.spend(length);
    return lowest;
  }
}
