import { Board, type Push } from './board';
import type { Budget } from './budget';
import type { Maze } from './maze';
import { FAR, MoveMode, Routes } from './routes';

/** The pushes that win, or null for a proof that none do. */
export type SearchResult = Push[] | null;

/** A search that goes a step at a time, so that several can take turns. */
export interface Search {
  /** Gives undefined until the search has ended. */
  step(): SearchResult | undefined;
}

/** How far a lone box is from its goals: the targets when pushing, the boxes' first cells when pulling. */
export class SearchContext {
  readonly starts: readonly number[];
  readonly goals: readonly number[];
  readonly isGoal: Uint8Array;
  /** Routes over the bare floor. */
  readonly routes: Routes;
  /** For each cell, the distance to the nearest goal. */
  readonly nearest: Int32Array;
  /** The cells from which no goal can be reached. */
  readonly isDead: Uint8Array;
  /** Where no box may go: the dead cells, unless there are boxes to spare. */
  readonly isForbidden: Uint8Array;
  /** The same for each spot: a box may be of use on a cell only while the person is on one side of it. */
  readonly isForbiddenSpot: Uint8Array;

  constructor(
    readonly maze: Maze,
    readonly budget: Budget,
    readonly mode = MoveMode.Push,
  ) {
    this.starts = mode === MoveMode.Push ? maze.boxes : maze.targets;
    this.goals = mode === MoveMode.Push ? maze.targets : maze.boxes;
    this.isGoal = maze.flag(this.goals);
    this.routes = new Routes(maze, budget);
    this.routes.setObstacles(new Board(maze, []).cells);
    this.routes.exploreFromAny(this.goals, this.reverseMode);
    this.nearest = budget.integers(maze.size);
    this.isDead = maze.flag([]);
    for (let cell = 0; cell < maze.size; cell++) {
      this.nearest[cell] = this.isGoal[cell] ? 0 : this.routes.distanceTo(cell);
      this.isDead[cell] = Number(this.nearest[cell] === FAR);
    }
    this.isForbidden = maze.spare === 0 ? this.isDead : maze.flag([]);
    this.isForbiddenSpot = new Uint8Array(4 * maze.size).map((_, spot) =>
      Number(maze.spare === 0 && this.routes.distances[spot] === FAR),
    );
  }

  get reverseMode(): MoveMode {
    return this.mode === MoveMode.Push ? MoveMode.Pull : MoveMode.Push;
  }
}
