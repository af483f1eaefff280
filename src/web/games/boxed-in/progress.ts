// What the tab remembers of the levels.

import { readSession, writeSession } from '../../api/session.js';
import type { Level } from '../../api/types.js';

/** The page of the list that the user was last on, and the id of the level that they have opened since. */
export interface Place {
  readonly collection: string;
  readonly after: number;
  readonly level?: string;
}

const PLACE = 'place in the levels';
const parsePlace: (text: string) => Place | null = JSON.parse;

/** Names a level along with its board, since staff may replace a collection and keep its id. */
export function slotOf({ id, cols, layout }: Level): string {
  let hash = cols;
  // FNV-1a, since `crypto.subtle` is missing over plain HTTP.
  for (const digit of layout) hash = Math.imul(hash ^ Number(digit), 16_777_619);
  return `${id} ${hash}`;
}

function readNumber(name: string): number | undefined {
  const text = readSession(name);
  return text === undefined ? undefined : Number(text);
}

export function savedPar(level: Level): number | undefined {
  return readNumber(`par ${slotOf(level)}`);
}

export function savePar(level: Level, moves: number): void {
  writeSession(`par ${slotOf(level)}`, String(moves));
}

/** The fewest moves in which the level has been won. */
export function bestWin(level: Level): number | undefined {
  return readNumber(`win ${slotOf(level)}`);
}

export function saveWin(level: Level, moves: number): void {
  writeSession(`win ${slotOf(level)}`, String(Math.min(moves, bestWin(level) ?? moves)));
}

export function savedPlace(): Place | undefined {
  return parsePlace(readSession(PLACE) ?? 'null') ?? undefined;
}

export function savePlace(place: Place): void {
  writeSession(PLACE, JSON.stringify(place));
}
