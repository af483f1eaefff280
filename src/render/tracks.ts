import { OFF_GRID } from '../engine/grid';
import { ControlKey, type Move } from '../engine/keys';
import type { Position } from '../engine/position';
import type { Piece } from '../engine/scene';

/** Where a piece is after so many turns. Between two stops it moves evenly, or rests. */
export interface Stop {
  readonly turn: number;
  readonly cell: number;
}

/** What one piece does in a replay. */
export interface Track {
  readonly piece: Piece;
  readonly stops: Stop[];
  /** The turn in which it leaves the board, if it does. */
  leavesAt?: number;
}

/** Plays `moves` and follows each of the `pieces` of `start`. A move that takes no turn is passed over. */
export function followPieces(
  start: Position,
  pieces: readonly Piece[],
  moves: readonly Move[],
): { tracks: Track[]; turns: number } {
  const tracks = pieces.map((piece): Track => ({ piece, stops: [{ turn: 0, cell: piece.cell }] }));
  const byCell = new Map(tracks.map((track) => [track.piece.cell, track]));
  let position = start;
  let turns = 0;
  for (const move of moves) {
    const step = position.step(move);
    if (move === ControlKey.Quit || step.logged === '') continue;
    turns++;
    for (const { from, to } of position.motions(move)) {
      const track = byCell.get(from);
      if (!track) throw new Error(`Turn ${turns} moves a piece from cell ${from}, which holds none.`);
      byCell.delete(from);
      if (to === OFF_GRID) {
        track.leavesAt = turns;
      } else {
        byCell.set(to, track);
        addStop(track.stops, { turn: turns, cell: to });
      }
    }
    position = step.position;
  }
  return { tracks, turns };
}

function addStop(stops: Stop[], stop: Stop): void {
  const last = stops[stops.length - 1];
  if (last.turn < stop.turn - 1) stops.push({ turn: stop.turn - 1, cell: last.cell });
  stops.push(stop);
}
