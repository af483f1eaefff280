import { OFF_GRID } from '../engine/grid';
import type { Layer, Motion } from '../engine/scene';

/** Where a piece is after so many turns, and how it looks. Between two stops it moves evenly, or rests. */
export interface Stop {
  readonly turn: number;
  readonly cell: number;
  readonly tile: string;
}

/** What one piece does in a replay. One that appears on the way has its first stop after turn 0. */
export interface Track {
  readonly stops: Stop[];
  /** The turns in which it appears or leaves. */
  readonly fades: { readonly turn: number; readonly isShown: boolean }[];
}

/** The last part of a turn, in which a piece fades in or out. */
export const FADE_TURNS = 0.5;

/** Roughly what each adds to a replay. */
const BYTES = { track: 400, motion: 50 };

export function isAnimated({ stops, fades }: Track): boolean {
  return stops.length > 1 || fades.length > 0;
}

/** Follows pieces turn by turn. One that has left comes back as the next of its tile, so a long game needs few. */
export class Tracks {
  readonly all: Track[] = [];
  turns = 0;
  /** An estimate of their animations' size. */
  bytes = 0;
  private readonly byPlace = new Map<string, Track>();
  /** By tile, those that left in an earlier turn. */
  private readonly spare = new Map<string, Track[]>();

  constructor(pieces: readonly Layer[]) {
    for (const { tile, cells } of pieces) {
      for (const cell of cells) this.byPlace.set(`${tile} ${cell}`, this.add({ turn: 0, cell, tile }));
    }
  }

  addTurn(motions: readonly Motion[]): void {
    const turn = ++this.turns;
    const gone: [string, Track][] = [];
    for (const { tile, from, to, becomes = tile } of motions) {
      const track = from === OFF_GRID ? this.bringOn({ turn, cell: to, tile }) : this.lift(tile, from);
      this.bytes += BYTES.motion + (isAnimated(track) ? 0 : BYTES.track);
      if (from === OFF_GRID || to === OFF_GRID) track.fades.push({ turn, isShown: to !== OFF_GRID });
      else addStop(track.stops, { turn, cell: to, tile: becomes });
      if (to === OFF_GRID) gone.push([tile, track]);
      else this.byPlace.set(`${becomes} ${to}`, track);
    }
    for (const [tile, track] of gone) this.spareOf(tile).push(track);
  }

  private add(stop: Stop): Track {
    const track = { stops: [stop], fades: [] };
    this.all.push(track);
    return track;
  }

  /** A spare piece goes to its cell unseen, before it fades in. */
  private bringOn(stop: Stop): Track {
    const track = this.spareOf(stop.tile).pop();
    if (!track) return this.add(stop);
    const isThere = track.stops.at(-1)?.cell === stop.cell;
    if (!isThere) addStop(track.stops, { ...stop, turn: stop.turn - FADE_TURNS });
    return track;
  }

  private lift(tile: string, cell: number): Track {
    const track = this.byPlace.get(`${tile} ${cell}`);
    if (!track) throw new Error(`Turn ${this.turns} moves a ${tile} from cell ${cell}, which holds none.`);
    this.byPlace.delete(`${tile} ${cell}`);
    return track;
  }

  private spareOf(tile: string): Track[] {
    const tracks = this.spare.get(tile) ?? [];
    this.spare.set(tile, tracks);
    return tracks;
  }
}

/** The piece rests until the turn of `stop` begins. */
function addStop(stops: Stop[], stop: Stop): void {
  const last = stops[stops.length - 1];
  const begins = Math.ceil(stop.turn) - 1;
  if (last.turn < begins) stops.push({ ...last, turn: begins });
  stops.push(stop);
}
