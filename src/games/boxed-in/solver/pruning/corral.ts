import { type Board, BOX, FREE, WALL } from '../board';
import { StampedSet } from '../data-structures';
import { opposite } from '../maze';
import type { Reach } from '../reach';
import type { SearchContext } from '../search-context';

/**
 * PI-corral pruning. A corral is floor that boxes fence off from the person. Suppose that it has to be
 * opened, that its boxes can only be pushed into it, and that every such push can be made now. Then nothing
 * is lost, not even a push, by making one of them first, and all other pushes can wait.
 */
export class Corrals {
  private readonly tried: StampedSet;
  private readonly inside: StampedSet;
  private readonly members: Int32Array;
  private length = 0;
  private readonly chosen: StampedSet;
  private isFocused = false;

  constructor(private readonly context: SearchContext) {
    const { size } = context.maze;
    this.tried = new StampedSet(size + 1);
    this.inside = new StampedSet(size + 1);
    this.chosen = new StampedSet(size + 1);
    this.members = context.budget.integers(size);
  }

  /** Whether the last `focus` leaves the box on `box` worth pushing. */
  allows(box: number): boolean {
    return !this.isFocused || this.chosen.has(box);
  }

  /** Picks the corral that leaves the fewest pushes, if there is one. */
  focus({ cells, boxes, count }: Board, reach: Reach): void {
    const { next } = this.context.maze;
    let fewest = Infinity;
    this.tried.clear();
    for (let index = 0; index < 4 * count; index++) {
      const seed = next[4 * boxes[index >> 2] + (index & 3)];
      if (cells[seed] !== FREE || reach.has(seed) || this.tried.has(seed)) continue;
      const isFenced = this.enclose(cells, reach, seed);
      this.context.budget.spend(2 * this.length);
      const pushes = isFenced && this.mustBeOpened(cells) ? this.countPushes(cells, reach) : Infinity;
      if (pushes >= fewest) continue;
      fewest = pushes;
      this.chosen.clear();
      for (let member = 0; member < this.length; member++) this.chosen.add(this.members[member]);
    }
    this.isFocused = fewest < Infinity;
  }

  /** Grows a corral from `seed` until no push could open it but inward ones from within reach. */
  private enclose(cells: Uint8Array, reach: Reach, seed: number): boolean {
    const { members } = this;
    const { next } = this.context.maze;
    this.inside.clear();
    this.length = 0;
    this.include(seed);
    // Floor goes first: a fence can only be judged once all that it encloses is known.
    for (let flooded = 0, judged = 0; judged < this.length; judged++) {
      for (; flooded < this.length; flooded++) {
        const cell = members[flooded];
        if (cells[cell] !== FREE) continue;
        this.tried.add(cell);
        for (let side = 0; side < 4; side++) this.include(next[4 * cell + side]);
      }
      if (cells[members[judged]] === BOX && !this.secure(cells, reach, members[judged])) return false;
    }
    return true;
  }

  /** Takes in whatever now stops a push of `box`. Fails if the box can be pushed outward. */
  private secure(cells: Uint8Array, reach: Reach, box: number): boolean {
    const { maze, isForbidden } = this.context;
    for (let direction = 0; direction < 4; direction++) {
      const from = maze.next[4 * box + opposite(direction)];
      const to = maze.next[4 * box + direction];
      if (cells[from] === WALL || cells[to] === WALL || isForbidden[to] || this.inside.has(from)) continue;
      if (cells[to] === BOX && this.inside.has(to)) continue;
      if (!reach.has(from)) this.include(from);
      else if (reach.has(to)) return false;
      else this.include(to);
    }
    return true;
  }

  private include(cell: number): void {
    if (cell === this.context.maze.wall || this.inside.has(cell)) return;
    this.inside.add(cell);
    this.members[this.length++] = cell;
  }

  private mustBeOpened(cells: Uint8Array): boolean {
    const { isTarget, spare } = this.context.maze;
    for (let member = 0; member < this.length; member++) {
      const cell = this.members[member];
      if (cells[cell] === FREE ? isTarget[cell] : !isTarget[cell] && spare === 0) return true;
    }
    return false;
  }

  private countPushes(cells: Uint8Array, reach: Reach): number {
    const { maze, isForbidden } = this.context;
    let pushes = 0;
    for (let member = 0; member < this.length; member++) {
      const box = this.members[member];
      for (let side = 0; side < 4 && cells[box] === BOX; side++) {
        const to = maze.next[4 * box + opposite(side)];
        if (reach.has(maze.next[4 * box + side]) && cells[to] === FREE && !isForbidden[to]) pushes++;
      }
    }
    return pushes;
  }
}
