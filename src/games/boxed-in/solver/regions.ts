import { FREE } from './board';
import type { Budget } from './budget';
import type { Maze } from './maze';

const NO_PARENT = -1;

/**
 * The regions of free floor, and the pieces into which one more box would cut them.
 * One depth-first walk answers that for every cell at once (Hopcroft and Tarjan's cut vertices).
 */
export class Regions {
  count = 0;
  /** For each cell, a bit for each direction in which a subtree hangs that only this cell connects. */
  private readonly cutOff: Uint8Array;
  /** Subtrees are ranges of the walk's clock: from `entered` up to but not including `left`. */
  private readonly entered: Int32Array;
  private readonly left: Int32Array;
  private readonly lowest: Int32Array;
  private readonly root: Int32Array;
  private readonly parentLink: Int32Array;
  private clock = 0;

  constructor(
    private readonly maze: Maze,
    private readonly budget: Budget,
  ) {
    this.cutOff = new Uint8Array(maze.size);
    this.entered = budget.integers(maze.size);
    this.left = budget.integers(maze.size);
    this.lowest = budget.integers(maze.size);
    this.root = budget.integers(maze.size);
    this.parentLink = budget.integers(maze.size);
  }

  compute(cells: Uint8Array): void {
    const { size } = this.maze;
    this.budget.spend(2 * size);
    this.entered.fill(0);
    this.clock = 1;
    this.count = 0;
    for (let cell = 0; cell < size; cell++) {
      if (cells[cell] === FREE && this.entered[cell] === 0) this.walk(cells, cell);
    }
  }

  isCut(cell: number): boolean {
    return this.cutOff[cell] !== 0;
  }

  /** With a box on `box`, two cells of its region are connected if this is the same for both. */
  pieceOf(box: number, cell: number): number {
    const time = this.entered[cell];
    for (let bits = this.cutOff[box], link = 4 * box; bits !== 0; bits >>= 1, link++) {
      if ((bits & 1) === 0) continue;
      const child = this.maze.next[link];
      if (time >= this.entered[child] && time < this.left[child]) return child;
    }
    return box;
  }

  /** A direction from `box` to a neighbour that `person` could still walk to. */
  sideOf(box: number, person: number, cells: Uint8Array): number {
    const piece = this.pieceOf(box, person);
    for (let side = 0; side < 3; side++) {
      const cell = this.maze.next[4 * box + side];
      if (cells[cell] === FREE && this.pieceOf(box, cell) === piece) return side;
    }
    return 3;
  }

  /** How many regions there would be with a box on `box`. */
  countWith(box: number): number {
    const bits = this.cutOff[box];
    const subtrees = (bits & 1) + ((bits >> 1) & 1) + ((bits >> 2) & 1) + (bits >> 3);
    return this.count + subtrees - Number(this.root[box] === box);
  }

  /** How many cells `person` could walk to with a box on `box`. */
  areaWith(box: number, person: number): number {
    const piece = this.pieceOf(box, person);
    if (piece !== box) return this.subtreeSize(piece);
    let area = this.subtreeSize(this.root[box]) - 1;
    for (let bits = this.cutOff[box], link = 4 * box; bits !== 0; bits >>= 1, link++) {
      if (bits & 1) area -= this.subtreeSize(this.maze.next[link]);
    }
    return area;
  }

  private subtreeSize(cell: number): number {
    return this.left[cell] - this.entered[cell];
  }

  private walk(cells: Uint8Array, start: number): void {
    const { entered, lowest, parentLink, cutOff } = this;
    const { next } = this.maze;
    this.count++;
    this.enter(start, start, NO_PARENT);
    for (let cell = start, direction = 0; ; direction++) {
      if (direction < 4) {
        const other = next[4 * cell + direction];
        if (cells[other] !== FREE) continue;
        if (entered[other] === 0) {
          this.enter(other, start, 4 * cell + direction);
          cell = other;
          direction = -1;
        } else if (entered[other] < lowest[cell]) lowest[cell] = entered[other];
        continue;
      }
      this.left[cell] = this.clock;
      if (cell === start) return;
      const low = lowest[cell];
      direction = parentLink[cell] & 3;
      cell = parentLink[cell] >> 2;
      if (low >= entered[cell]) cutOff[cell] |= 1 << direction;
      else if (low < lowest[cell]) lowest[cell] = low;
    }
  }

  private enter(cell: number, root: number, parentLink: number): void {
    this.entered[cell] = this.lowest[cell] = this.clock++;
    this.cutOff[cell] = 0;
    this.root[cell] = root;
    this.parentLink[cell] = parentLink;
  }
}
