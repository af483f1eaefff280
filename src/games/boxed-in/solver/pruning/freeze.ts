import { type Board, BOX, FREE, WALL } from '../board';
import { StampedSet } from '../data-structures';
import type { SearchContext } from '../search-context';

/** Finds boxes that hold each other in place for good. */
export class FreezeDeadlocks {
  private readonly seen: StampedSet;
  private readonly held: StampedSet;
  private readonly candidates: Int32Array;
  private readonly freed: Int32Array;
  private length = 0;

  constructor(private readonly context: SearchContext) {
    const { size, boxes } = context.maze;
    this.seen = new StampedSet(size + 1);
    this.held = new StampedSet(size + 1);
    this.candidates = new Int32Array(boxes.length);
    this.freed = new Int32Array(boxes.length);
  }

  /** The boxes that can never move. */
  frozenBoxes(board: Board): number[] {
    this.reset();
    for (let index = 0; index < board.count; index++) this.addCandidate(board.cells, board.boxes[index]);
    this.release(board.cells);
    const frozen: number[] = [];
    for (let index = 0; index < board.count; index++) {
      if (this.held.has(board.boxes[index])) frozen.push(board.boxes[index]);
    }
    return frozen;
  }

  /** The boxes that can never get to a target: frozen off one, or on a dead cell. */
  deadBoxes(board: Board): number[] {
    const { isDead, isGoal } = this.context;
    const dead = [...board.boxes.subarray(0, board.count)].filter((box) => isDead[box]);
    return dead.concat(this.frozenBoxes(board).filter((box) => !isGoal[box] && !isDead[box]));
  }

  /** Whether the box that has just come to `box` leaves too few boxes for the targets. */
  isDeadlock(board: Board, box: number): boolean {
    const { maze, isDead } = this.context;
    if (maze.spare === 0) return this.freezesOffTarget(board.cells, box);
    const mayBeDead = isDead[box] === 1 || this.freezesOffTarget(board.cells, box);
    return mayBeDead && this.deadBoxes(board).length > maze.spare;
  }

  private freezesOffTarget(cells: Uint8Array, box: number): boolean {
    const { maze, isGoal } = this.context;
    const { candidates } = this;
    if (this.canMove(cells, box, false)) return false;
    this.reset();
    this.addCandidate(cells, box);
    for (let head = 0; head < this.length; head++) {
      for (let side = 0; side < 4; side++) this.addCandidate(cells, maze.next[4 * candidates[head] + side]);
    }
    this.release(cells);
    for (let index = 0; index < this.length; index++) {
      if (this.held.has(candidates[index]) && !isGoal[candidates[index]]) return true;
    }
    return false;
  }

  private reset(): void {
    this.seen.clear();
    this.held.clear();
    this.length = 0;
  }

  /** Supposes that a box is held if it cannot move right now. */
  private addCandidate(cells: Uint8Array, box: number): void {
    if (cells[box] !== BOX || this.seen.has(box)) return;
    this.seen.add(box);
    if (this.canMove(cells, box, false)) return;
    this.held.add(box);
    this.candidates[this.length++] = box;
  }

  /** Lets go of each candidate that is held only by boxes that can move, until no more come loose. */
  private release(cells: Uint8Array): void {
    const { held, freed, candidates } = this;
    const { next } = this.context.maze;
    let count = 0;
    const loosen = (box: number): void => {
      if (!held.has(box) || !this.canMove(cells, box, true)) return;
      held.delete(box);
      freed[count++] = box;
    };
    for (let index = 0; index < this.length; index++) loosen(candidates[index]);
    for (let head = 0; head < count; head++) {
      for (let side = 0; side < 4; side++) loosen(next[4 * freed[head] + side]);
    }
    this.context.budget.spend(2 + 4 * this.length);
  }

  private canMove(cells: Uint8Array, box: number, onlyHeldBlock: boolean): boolean {
    const { maze, isForbidden } = this.context;
    for (let axis = 0; axis < 2; axis++) {
      const one = maze.next[4 * box + axis];
      const other = maze.next[4 * box + axis + 2];
      if (cells[one] === WALL || cells[other] === WALL || (isForbidden[one] && isForbidden[other])) continue;
      if (
        onlyHeldBlock
          ? !this.held.has(one) && !this.held.has(other)
          : cells[one] === FREE && cells[other] === FREE
      ) {
        return true;
      }
    }
    return false;
  }
}
