import type { Board } from '../board';
import type { SearchContext } from '../search-context';

/** Says how far along a position is. */
export interface ProgressMeasure {
  /** Higher is further. */
  progressOf(board: Board): number;
  /** For the last board given to `progressOf`, had the box on `from` been moved to `to`. */
  progressAfter(from: number, to: number): number;
  /** For each cell, how far a box there is from where one is next wanted. */
  distancesAt(progress: number): Int32Array;
  /** A 1 for each cell on which a box would be in the way of later progress, or be cut off by it. */
  outOfPlanAt(progress: number): Uint8Array;
}

/** Progress is the number of boxes on goals. */
export class GoalCountProgress implements ProgressMeasure {
  private count = 0;
  private readonly noneOutOfPlan: Uint8Array;

  constructor(private readonly context: SearchContext) {
    this.noneOutOfPlan = context.maze.flag([]);
  }

  progressOf(board: Board): number {
    this.count = board.countOn(this.context.isGoal);
    return this.count;
  }

  progressAfter(from: number, to: number): number {
    return this.count + this.context.isGoal[to] - this.context.isGoal[from];
  }

  distancesAt(): Int32Array {
    return this.context.nearest;
  }

  outOfPlanAt(): Uint8Array {
    return this.noneOutOfPlan;
  }
}
