import type { Board } from '../board';
import { canMatch, lowerBoundFor } from '../lower-bound';
import type { Reach } from '../reach';
import { Gait } from '../routes';
import type { Terrain } from '../terrain';
import { CorralDeadlocks } from './corral-deadlock';
import { Freeze } from './freeze';
import { Supply } from './supply';

/** Whether a position is provably lost, given the person's reach and where the last box moved now stands. */
export type DeadlockTest = (board: Board, reach: Reach, moved: number) => boolean;

/** Every test that holds for the terrain, the cheapest first. */
export function deadlockTestFor(terrain: Terrain): DeadlockTest {
  if (terrain.gait === Gait.Pull) {
    const bound = lowerBoundFor(terrain);
    return (board) => bound.of(board) === Infinity;
  }
  const freeze = new Freeze(terrain);
  const supply = new Supply(terrain);
  const corrals = new CorralDeadlocks(terrain);
  return (board, reach, moved) =>
    freeze.isFatal(board, moved) ||
    (canMatch(terrain) && !supply.isEnough(board, freeze.frozenBoxes(board))) ||
    (terrain.maze.spare === 0 && corrals.isLost(board, reach, moved));
}
