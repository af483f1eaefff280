import { Board, BOX, FREE } from '../board';
import type { Maze } from '../maze';
import { FAR, Routes } from '../routes';
import type { SearchContext } from '../search-context';

/** Measuring takes time by the square of the floor's size. */
const MAX_MEASURED_CELLS = 500;

/** For each cell, how much a box there gets in the way of the others: 1 for each detour, 2 for each stop. */
export function measureObstruction(context: SearchContext): Int32Array {
  const { maze, budget, isDead, isGoal, nearest } = context;
  const obstruction = budget.integers(maze.size);
  if (maze.size > MAX_MEASURED_CELLS) return obstruction;
  const routes = new Routes(maze, budget);
  const { cells } = new Board(maze, []);
  for (let cell = 0; cell < maze.size; cell++) {
    if (isDead[cell] || isGoal[cell]) continue;
    cells[cell] = BOX;
    routes.setObstacles(cells);
    routes.exploreFromAny(context.goals, context.reverseMode);
    cells[cell] = FREE;
    for (const box of context.starts) {
      const distance = routes.distanceTo(box);
      if (box !== cell && !isGoal[box] && distance > nearest[box]) {
        obstruction[cell] += distance === FAR ? 2 : 1;
      }
    }
  }
  return obstruction;
}

/** How many passages a box on `cell` closes, by joining obstacles that would otherwise be apart. */
export function passagesClosed({ next }: Maze, cells: Uint8Array, cell: number): number {
  let openings = 0;
  for (let side = 0; side < 4; side++) {
    const beside = next[4 * cell + side];
    const turned = (side + 1) & 3;
    if (cells[beside] !== FREE) continue;
    if (cells[next[4 * cell + turned]] !== FREE || cells[next[4 * beside + turned]] !== FREE) openings++;
  }
  return Math.max(0, openings - 1);
}
