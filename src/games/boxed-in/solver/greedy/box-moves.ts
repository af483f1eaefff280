import { type Board, BOX, FREE } from '../board';
import type { Budget } from '../budget';
import { type Maze, opposite } from '../maze';
import type { Reach } from '../reach';
import { MoveMode, Routes } from '../routes';

/** Whole-box moves: one box taken as far as it will go, by any number of pushes or pulls. */
export class BoxMoves {
  readonly routes: Routes;

  constructor(
    private readonly maze: Maze,
    budget: Budget,
    private readonly mode: MoveMode,
    private readonly avoid?: Uint8Array,
  ) {
    this.routes = new Routes(maze, budget);
  }

  /** Whether the person, within `reach`, can shift `box` at all. */
  canShift({ cells }: Board, reach: Reach, box: number): boolean {
    const { next } = this.maze;
    for (let side = 0; side < 4; side++) {
      const stand = next[4 * box + side];
      if (!reach.has(stand)) continue;
      const to = this.mode === MoveMode.Push ? next[4 * box + opposite(side)] : stand;
      const entered = this.mode === MoveMode.Push ? to : next[4 * stand + side];
      if (cells[entered] === FREE && !this.avoid?.[4 * to + side]) return true;
    }
    return false;
  }

  /** Fills `routes` for `box`. The first arrival is where it stands. */
  explore({ cells, person }: Board, box: number): Routes {
    const { routes } = this;
    cells[box] = FREE;
    routes.setObstacles(cells);
    routes.exploreFrom(routes.spotOf(box, person), this.mode, this.avoid);
    cells[box] = BOX;
    return routes;
  }
}
