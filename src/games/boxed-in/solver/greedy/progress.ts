import { Board, BOX } from '../board';
import { FAR, MoveMode, Routes } from '../routes';
import type { SearchContext } from '../search-context';
import type { PackingOrder } from './packing-order';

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

const NOTHING = -1;

/** Progress is the last stage of a packing order whose cells all hold boxes. */
export class PackingProgress implements ProgressMeasure {
  private readonly isPacked: Uint8Array[];
  private readonly distances: Int32Array[];
  private readonly outOfPlan: Uint8Array[];
  /** The stages that lack at most one box, the last first, and the cell on which each lacks it. */
  private near: number[] = [];
  private lacking: number[] = [];

  constructor(
    { maze, budget }: SearchContext,
    private readonly stages: PackingOrder,
  ) {
    const routes = new Routes(maze, budget);
    budget.reserve(6 * maze.size * stages.length);
    this.isPacked = stages.map((boxes) => maze.flag(boxes));
    this.distances = this.isPacked.map((isPacked, stage) => {
      const wanted = stages.at(stage + 1)?.filter((cell) => !isPacked[cell]) ?? [];
      routes.setObstacles(new Board(maze, stages[stage]).cells);
      routes.exploreFromAny(wanted, MoveMode.Pull);
      return new Int32Array(maze.size).map((_, cell) => (isPacked[cell] ? 0 : routes.distanceTo(cell)));
    });
    // A box is safe wherever it could still be the last one in.
    const last = this.distances[stages.findLastIndex((boxes) => boxes.length < maze.targets.length)];
    const isUnsafe = (cell: number): boolean => last[cell] === FAR || last[cell] === 0;
    this.outOfPlan = this.isPacked.map((flags) =>
      flags.map((isPacked, cell) => Number(!isPacked && isUnsafe(cell))),
    );
  }

  progressOf({ cells }: Board): number {
    this.near = [];
    this.lacking = [];
    for (let stage = this.stages.length - 1; stage >= 0; stage--) {
      const boxes = this.stages[stage];
      let gaps = 0;
      let gap = NOTHING;
      for (let index = 0; index < boxes.length && gaps < 2; index++) {
        if (cells[boxes[index]] === BOX) continue;
        gaps++;
        gap = boxes[index];
      }
      if (gaps > 1) continue;
      this.near.push(stage);
      this.lacking.push(gap);
    }
    return this.near[this.lacking.indexOf(NOTHING)];
  }

  progressAfter(from: number, to: number): number {
    const { near, lacking, isPacked } = this;
    for (let index = 0; index < near.length; index++) {
      const isFilled = lacking[index] === NOTHING || lacking[index] === to;
      if (isFilled && (from === to || !isPacked[near[index]][from])) return near[index];
    }
    return 0;
  }

  distancesAt(progress: number): Int32Array {
    return this.distances[progress];
  }

  outOfPlanAt(progress: number): Uint8Array {
    return this.outOfPlan[progress];
  }
}
