import { type Direction, DIRECTIONS } from '../../../engine/keys';
import { distancesFromPlayer } from './distance-map';
import type { ChaserView } from './view';

/** Plain chase-the-nearest: the first step of a shortest walk to the nearest target. Ties go right, then down. */
export function nearestMove({ board }: ChaserView): Direction {
  const map = distancesFromPlayer(board, 1);
  const nearest = map.targets.at(0);
  return (
    DIRECTIONS.findLast((_, way) => nearest !== undefined && map.leadsTo(way, nearest)) ?? map.idleMove()
  );
}
