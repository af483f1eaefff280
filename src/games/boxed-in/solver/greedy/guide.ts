import type { Board } from '../board';
import type { Terrain } from '../terrain';

/** Says how far along a position is. */
export interface Guide {
  /** Higher is further. */
  progressOf(board: Board): number;
  /** For the last board given to `progressOf`, had the box on `from` been moved to `to`. */
  progressAfter(from: number, to: number): number;
  /** For each cell, how far a box there is from where one is next wanted. */
  distancesAt(progress: number): Int32Array;
  /** A 1 for each cell on which a box would be in the way of later progress, or be cut off by it. */
  straysAt(progress: number): Uint8Array;
}

/** Progress is the number of boxes on goals. */
export class CountingGuide implements Guide {
  private count = 0;
  private readonly noStrays: Uint8Array;

  constructor(private readonly terrain: Terrain) {
    this.noStrays = terrain.maze.flag([]);
  }

  progressOf(board: Board): number {
    this.count = board.countOn(this.terrain.isGoal);
    return this.count;
  }

  progressAfter(from: number, to: number): number {
    return this.count + this.terrain.isGoal[to] - this.terrain.isGoal[from];
  }

  distancesAt(): Int32Array {
    return this.terrain.nearest;
  }

  straysAt(): Uint8Array {
    return this.noStrays;
  }
}
