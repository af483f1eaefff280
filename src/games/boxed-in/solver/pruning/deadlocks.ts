import type { Board } from '../board';
import { canMatch, lowerBoundFor } from '../lower-bound';
import type { Reach } from '../reach';
import { MoveMode } from '../routes';
import type { SearchContext } from '../search-context';
import { BipartiteDeadlocks } from './bipartite';
import { CorralDeadlocks } from './corral-deadlock';
import { FreezeDeadlocks } from './freeze';

/** Whether a position is provably lost, given the person's reach and where the last box moved now stands. */
export type DeadlockTest = (board: Board, reach: Reach, moved: number) => boolean;

/** Every test that holds for the context, the cheapest first. */
export function deadlockTestFor(context: SearchContext): DeadlockTest {
  if (context.mode === MoveMode.Pull) {
    const bound = lowerBoundFor(context);
    return (board) => bound.of(board) === Infinity;
  }
  const freeze = new FreezeDeadlocks(context);
  const bipartite = new BipartiteDeadlocks(context);
  const corrals = new CorralDeadlocks(context);
  return (board, reach, moved) =>
    freeze.isDeadlock(board, moved) ||
    (canMatch(context) && !bipartite.canFillTargets(board, freeze.frozenBoxes(board))) ||
    (context.maze.spare === 0 && corrals.isLost(board, reach, moved));
}
