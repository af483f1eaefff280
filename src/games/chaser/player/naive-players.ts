import { neighbour, pointOf } from '../../../engine/grid';
import { type Direction, DIRECTIONS } from '../../../engine/keys';
import { Status } from '../../../engine/position';
import type { Chaser } from '../rules/position';
import { distancesFromPlayer } from './distance-map';
import type { ChaserView } from './play-out';

/** Plain chase-the-nearest: the first step of a shortest walk to the nearest target. Ties go right, then down. */
export function nearestMove(view: ChaserView): Direction {
  const map = distancesFromPlayer(view, 1);
  const ways = map.targets.length === 0 ? 0 : map.waysTo(map.targets[0]);
  return DIRECTIONS.findLast((_, way) => ways & (1 << way)) ?? map.idleMove();
}

// The strategy of the starter clients in examples/. A test holds the two together.

/** After this many moves, a starter leaves a game as it stands. */
const MAX_MOVES = 200;

/** The first legal step that ends nearest to a target, as if there were no obstacles. */
function starterMove(position: Chaser): Direction | undefined {
  const targets = position.state.targets.map((cell) => pointOf(cell, position.cols));
  const moves = position.actions();
  const distances = moves.map((move) => {
    const { row, col } = pointOf(neighbour(position, position.player, move), position.cols);
    return targets.reduce(
      (least, target) => Math.min(least, Math.abs(target.row - row) + Math.abs(target.col - col)),
      Infinity,
    );
  });
  return moves.at(distances.indexOf(Math.min(...distances)));
}

/** Where an unedited starter ends up. */
export function playAsStarter(start: Chaser): Chaser {
  let end = start;
  for (let moves = 0; moves < MAX_MOVES && end.status === Status.Playing; moves++) {
    const move = starterMove(end);
    if (move === undefined) break;
    end = end.step(move).position;
  }
  return end;
}
