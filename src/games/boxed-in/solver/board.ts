import type { Maze } from './maze';

export const FREE = 0;
export const BOX = 1;
export const WALL = 2;

/** The person, next to the box on `box`, pushes it one cell in `direction`. */
export interface Push {
  readonly box: number;
  readonly direction: number;
}

/** A position that a search changes in place. */
export class Board {
  /** FREE, BOX or WALL for each cell. */
  readonly cells: Uint8Array;
  /** The cell of each box. Only the first `count` are in use. */
  readonly boxes: Uint16Array;
  count = 0;
  person = 0;

  constructor(
    readonly maze: Maze,
    boxes: ArrayLike<number> = maze.boxes,
  ) {
    this.cells = new Uint8Array(maze.size + 1);
    this.cells[maze.wall] = WALL;
    this.boxes = new Uint16Array(maze.boxes.length);
    this.setUp(boxes, maze.person);
  }

  setUp(boxes: ArrayLike<number>, person: number, count = boxes.length): void {
    for (let index = 0; index < this.count; index++) this.cells[this.boxes[index]] = FREE;
    for (let index = 0; index < count; index++) {
      this.boxes[index] = boxes[index];
      this.cells[boxes[index]] = BOX;
    }
    this.count = count;
    this.person = person;
  }

  moveBox(index: number, to: number): void {
    this.cells[this.boxes[index]] = FREE;
    this.cells[to] = BOX;
    this.boxes[index] = to;
  }

  /** Takes a box off the board. The last box takes over its number. */
  removeBox(index: number): void {
    this.cells[this.boxes[index]] = FREE;
    this.boxes[index] = this.boxes[--this.count];
  }

  /** Undoes `lift`. */
  restoreBox(index: number, cell: number): void {
    this.boxes[this.count++] = this.boxes[index];
    this.boxes[index] = cell;
    this.cells[cell] = BOX;
  }

  /** How many boxes stand on cells that `flags` marks. */
  countOn(flags: Uint8Array): number {
    let count = 0;
    for (let index = 0; index < this.count; index++) count += flags[this.boxes[index]];
    return count;
  }
}
