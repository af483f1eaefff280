import { SolveStatus } from '../../../engine/hint';
import { DIRECTIONS } from '../../../engine/keys';
import { keyMoveOf } from '../../../engine/line';
import { Notation } from '../../../engine/notation';
import { Outcome, Status } from '../../../engine/position';
import { formatLine } from '../rules/notation';
import { BoxedIn } from '../rules/position';
import type { Room } from '../rules/room';
import { Board, BOX, FREE, type Push } from './board';
import { Budget, BudgetSpent, type Limits } from './budget';
import { Maze, opposite } from './maze';
import { OptimalSearch } from './optimal-search';
import { findAnySolution } from './portfolio';
import { deadlockTestFor } from './pruning/deadlocks';
import { FreezeDeadlocks } from './pruning/freeze';
import { Reach } from './reach';
import { SearchContext, type SearchResult } from './search-context';
import { Optimize, type Solution } from './solution';

export interface SolveOptions extends Limits {
  readonly optimize: Optimize;
}

/** Solves a room that has exactly one person. The limits decide whether an answer comes, never which. */
export function solve(room: Room, options: SolveOptions): Solution {
  const budget = new Budget(options);
  const maze = new Maze(room);
  try {
    const pushes = findPushes(maze, options.optimize, budget);
    if (pushes === null) return unsolved(SolveStatus.Unsolvable);
    const optimal = options.optimize !== Optimize.Any || pushes.length === 0;
    return replay(room, keysFor(maze, pushes, budget), optimal);
  } catch (error) {
    if (error instanceof BudgetSpent) return unsolved(SolveStatus.GaveUp);
    throw error;
  }
}

function findPushes(maze: Maze, optimize: Optimize, budget: Budget): SearchResult {
  if (maze.isUnsolvable) return null;
  const board = new Board(maze);
  if (board.countOn(maze.isTarget) === maze.targets.length) return [];
  const context = new SearchContext(maze, budget);
  if (new FreezeDeadlocks(context).deadBoxes(board).length > maze.spare) return null;
  if (optimize === Optimize.Any) return findAnySolution(context);
  const search = new OptimalSearch(context, optimize === Optimize.Moves, deadlockTestFor(context));
  for (;;) {
    const result = search.step();
    if (result !== undefined) return result;
  }
}

function unsolved(status: SolveStatus): Solution {
  return { status, lurd: null, keys: null, moves: null, pushes: null, optimal: false };
}

/** Plays `keys` by the game's own rules, so that a fault in the search can never pass for a solution. */
function replay(room: Room, keys: string, optimal: boolean): Solution {
  let position = BoxedIn.fromRoom(room);
  let line = '';
  for (const key of keys) {
    const step = position.step(keyMoveOf(key));
    if (step.outcome === Outcome.Blocked) throw new Error('The solver made a move that is blocked.');
    position = step.position;
    line += step.logged;
    if (position.status === Status.Won) break;
  }
  if (position.status !== Status.Won) throw new Error('The solver made moves that do not win.');
  return {
    status: SolveStatus.Solved,
    lurd: formatLine(line, Notation.Lurd),
    keys: formatLine(line, Notation.Keys),
    moves: line.length,
    pushes: position.pushes,
    optimal,
  };
}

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
