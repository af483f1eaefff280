import { DIRECTIONS } from '../../../engine/keys';
import { Board, BOX, FREE, type Push } from './board';
import type { Budget } from './budget';
import { type Maze, opposite } from './maze';
import { Reach } from './reach';

/** The keys that make `pushes`, with a shortest walk before each. */
export function keysFor(maze: Maze, pushes: readonly Push[], budget: Budget): string {
  const { cells } = new Board(maze);
  const reach = new Reach(maze, budget);
  const keys: string[] = [];
  let person = maze.person;
  for (const { box, direction } of pushes) {
    const stand = maze.next[4 * box + opposite(direction)];
    reach.explore(cells, stand, person);
    keys.push(walkBack(maze, reach, person) + DIRECTIONS[direction]);
    cells[box] = FREE;
    cells[maze.next[4 * box + direction]] = BOX;
    person = box;
  }
  return keys.join('');
}

/** The keys that lead from `start` to where `reach` was explored from. */
function walkBack({ next }: Maze, reach: Reach, start: number): string {
  const keys: string[] = [];
  for (let cell = start; reach.steps[cell] > 0;) {
    const isNearer = (other: number): boolean => reach.has(other) && reach.steps[other] < reach.steps[cell];
    const direction = next.subarray(4 * cell, 4 * cell + 4).findIndex(isNearer);
    keys.push(DIRECTIONS[direction]);
    cell = next[4 * cell + direction];
  }
  return keys.join('');
}
