import type { Size } from '../../../engine/grid';

export const WALL = 0;
export const FLOOR = 1;

/** Open squares of this side make a room look empty. */
const OPEN_SQUARE_SIDE = 4;

/** A room's walls and targets, before its boxes and person are placed. Its edge is always wall. */
export class FloorPlan implements Size {
  /** From a cell to its neighbours, in the order left, up, right, down. */
  readonly offsets: readonly number[];

  constructor(
    readonly rows: number,
    readonly cols: number,
    readonly ground: number[],
    readonly targets: number[],
  ) {
    this.offsets = [-1, -cols, 1, cols];
  }

  /** Four walls round a bare floor. */
  static bare({ rows, cols }: Size): FloorPlan {
    const plan = new FloorPlan(rows, cols, [], []);
    for (let cell = 0; cell < rows * cols; cell++) plan.ground.push(plan.isInside(cell) ? FLOOR : WALL);
    return plan;
  }

  copy(): FloorPlan {
    return new FloorPlan(this.rows, this.cols, this.ground.slice(), this.targets.slice());
  }

  isInside(cell: number): boolean {
    const col = cell % this.cols;
    return cell > this.cols && cell < (this.rows - 1) * this.cols && col > 0 && col < this.cols - 1;
  }

  isFloor(cell: number): boolean {
    return this.ground[cell] === FLOOR;
  }

  floor(): number[] {
    const cells: number[] = [];
    for (let cell = 0; cell < this.ground.length; cell++) if (this.isFloor(cell)) cells.push(cell);
    return cells;
  }

  /** The cells that can be walked to from `start`, without crossing `barrier`. */
  region(start: number, barrier = 0): number[] {
    const open = this.ground.slice();
    const cells = [start];
    open[start] = open[barrier] = WALL;
    for (const cell of cells) {
      for (const offset of this.offsets) {
        if (open[cell + offset] === WALL) continue;
        open[cell + offset] = WALL;
        cells.push(cell + offset);
      }
    }
    return cells;
  }

  /** The cells from which a lone box might be pushed to `target`. */
  liveCells(target: number): number[] {
    const cells = new Set([target]);
    for (const cell of cells) {
      for (const offset of this.offsets) {
        if (this.isFloor(cell + offset) && this.isFloor(cell + 2 * offset)) cells.add(cell + offset);
      }
    }
    return [...cells];
  }

  /** Walls up every dead end but those that hold one of `kept`. */
  fillDeadEnds(kept: readonly number[] = this.targets): void {
    const pending = this.floor();
    for (const cell of pending) {
      if (!this.isFloor(cell) || this.exits(cell) > 1 || kept.includes(cell)) continue;
      this.ground[cell] = WALL;
      for (const offset of this.offsets) pending.push(cell + offset);
    }
  }

  /** Whether the floor is in one piece, and no two walls touch only at a corner. */
  isWellFormed(): boolean {
    const floor = this.floor();
    if (floor.length === 0 || floor.some((cell) => this.hasDiagonalGap(cell))) return false;
    return this.region(floor[0]).length === floor.length;
  }

  /** The top left cell of the first open square. */
  findOpenSquare(): number | undefined {
    // The side of the largest open square that ends at each cell.
    const sides = this.ground.slice();
    const { cols } = this;
    for (let cell = cols; cell < sides.length; cell++) {
      if (sides[cell] === WALL) continue;
      sides[cell] = 1 + Math.min(sides[cell - 1], sides[cell - cols], sides[cell - cols - 1]);
      if (sides[cell] === OPEN_SQUARE_SIDE) return cell - (OPEN_SQUARE_SIDE - 1) * (cols + 1);
    }
    return undefined;
  }

  private exits(cell: number): number {
    const { ground, cols } = this;
    return ground[cell - 1] + ground[cell + 1] + ground[cell - cols] + ground[cell + cols];
  }

  private hasDiagonalGap(cell: number): boolean {
    const below = cell + this.cols;
    const opensOnlyAtCorner = (side: number): boolean =>
      this.isFloor(below + side) && !this.isFloor(cell + side);
    return !this.isFloor(below) && (opensOnlyAtCorner(-1) || opensOnlyAtCorner(1));
  }
}
