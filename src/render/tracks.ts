import { OFF_GRID } from '../engine/grid';
import { ControlKey, type Move } from '../engine/keys';
import type { Position } from '../engine/position';
import type { GameView, Layer, Motion } from '../engine/scene';

/** Where a piece is after so many turns, and how it looks. Between two stops it moves evenly, or rests. */
export interface Stop {
  readonly turn: number;
  readonly cell: number;
  readonly tile: string;
}

/** What one piece does in a replay. One that appears on the way has its first stop after turn 0. */
export interface Track {
  readonly stops: Stop[];
  /** The turn in which it leaves the board, if it does. */
  leavesAt?: number;
}

/** Plays `moves` and follows each of the `pieces` of `start`. A move that takes no turn is passed over. */
export function followPieces(
  view: GameView,
  start: Position,
  pieces: readonly Layer[],
  moves: readonly Move[],
): { tracks: Track[]; turns: number } {
  const tracks: Track[] = [];
  const byPlace = new Map<string, Track>();
  const addPiece = (stop: Stop): void => {
    const track = { stops: [stop] };
    tracks.push(track);
    byPlace.set(`${stop.tile} ${stop.cell}`, track);
  };
  const movePiece = ({ tile, from, to, becomes = tile }: Motion, turn: number): void => {
    const track = byPlace.get(`${tile} ${from}`);
    if (!track) throw new Error(`Turn ${turn} moves a ${tile} from cell ${from}, which holds none.`);
    byPlace.delete(`${tile} ${from}`);
    if (to === OFF_GRID) {
      track.leavesAt = turn;
    } else {
      byPlace.set(`${becomes} ${to}`, track);
      addStop(track.stops, { turn, cell: to, tile: becomes });
    }
  };

  for (const { tile, cells } of pieces) for (const cell of cells) addPiece({ turn: 0, cell, tile });
  let position = start;
  let turns = 0;
  for (const move of moves) {
    const step = position.step(move);
    if (move === ControlKey.Quit || step.logged === '') continue;
    turns++;
    for (const motion of view.motions(position, move)) {
      if (motion.from === OFF_GRID) addPiece({ turn: turns, cell: motion.to, tile: motion.tile });
      else movePiece(motion, turns);
    }
    position = step.position;
  }
  return { tracks, turns };
}

function addStop(stops: Stop[], stop: Stop): void {
  const last = stops[stops.length - 1];
  if (last.turn < stop.turn - 1) stops.push({ ...last, turn: stop.turn - 1 });
  stops.push(stop);
}
