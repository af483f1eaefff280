import { type Point, pointOf } from '../../../engine/grid';
import type { Room } from '../rules/room';
import { Budget } from './budget';
import { Playback } from './playback';
import { FreezeDeadlocks } from './pruning/freeze';
import { SearchContext } from './search-context';

export interface StuckTurn {
  /** How many keys of the line had been played; 0 if the room was lost from the start. */
  readonly turn: number;
  /** Never empty. */
  readonly boxes: Point[];
}

/** The boxes that can never get to a target, if they are more than the room can spare; otherwise none. */
export function stuckBoxes(room: Room): Point[] {
  return firstStuckTurn(room, '')?.boxes ?? [];
}

/** The first turn of a logged line at which boxes are stuck, or null if none are at its end. */
export function firstStuckTurn(start: Room, line: string): StuckTurn | null {
  const playback = new Playback(start, line);
  const { maze } = playback;
  const freeze = new FreezeDeadlocks(new SearchContext(maze, new Budget({ timeLimitMs: Infinity })));
  const stuckAt = (turn: number): number[] => {
    const dead = freeze.deadBoxes(playback.seek(turn));
    return dead.length > maze.spare
      ? dead.map((cell) => maze.places[cell]).concat(maze.unreachableBoxes)
      : [];
  };
  if (stuckAt(line.length).length === 0) return null;

  // What is stuck stays stuck, so halving finds the turn.
  let [first, last] = [0, line.length];
  while (first < last) {
    const middle = (first + last) >> 1;
    if (stuckAt(middle).length > 0) last = middle;
    else first = middle + 1;
  }
  const places = stuckAt(first).sort((one, other) => one - other);
  return { turn: first, boxes: places.map((place) => pointOf(place, start.cols)) };
}
