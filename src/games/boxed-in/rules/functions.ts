import { joinLines, type Point, splitRows } from '../../../engine/grid';
import type { Key } from '../../../engine/keys';
import { LIMITS } from '../../../engine/limits';
import { Notation } from '../../../engine/notation';
import type { Outcome } from '../../../engine/position';
import { type Pausable, Timeline, withoutPauses } from '../../../engine/timeline';
import { requireInteger } from '../../../platform/limits';
import { printRoom } from './glyphs';
import { formatLine } from './notation';
import { BoxedIn } from './position';
import { isGameOver, locatePerson, type Room } from './room';

/** MakeBox: a rectangle edged with `#`, whose one, two or four middle cells are `X`. */
export function makeBox(width: number, height: number): string {
  requireInteger('width', width, 1, LIMITS.side);
  requireInteger('height', height, 1, LIMITS.side);
  const isEdge = (index: number, side: number): boolean => index === 0 || index === side - 1;
  const isMiddle = (index: number, side: number): boolean => Math.abs(2 * index - (side - 1)) <= 1;
  let cells = '';
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      if (isEdge(row, height) || isEdge(col, width)) cells += '#';
      else cells += isMiddle(row, height) && isMiddle(col, width) ? 'X' : ' ';
    }
  }
  return joinLines(splitRows(cells, width));
}

const KEYS_PER_PAUSE = 256;

export interface Evaluation {
  readonly layout: string;
  readonly text: string;
  readonly person: Point | null;
  readonly allMoves: string;
  readonly gameOver: boolean;
  readonly outcomes: Outcome[];
}

/** What each course function gives after `keys`. Like MakeMove, it goes on after a win. */
export function evaluate(room: Room, keys: readonly Key[]): Evaluation {
  return withoutPauses(evaluating(room, keys));
}

/** As `evaluate`, with pauses. */
export function* evaluating(room: Room, keys: readonly Key[]): Pausable<Evaluation> {
  if (keys.length === 0) return describe(room, '', []);
  const start = BoxedIn.fromRoom(room);
  const timeline = Timeline.from(start);
  const outcomes: Outcome[] = [];
  for (const key of keys) if (outcomes.push(timeline.press(key)) % KEYS_PER_PAUSE === 0) yield;
  const line = timeline.movesBetween(0, timeline.cursor.step);
  return describe(timeline.position.room(), line, outcomes);
}

function describe(room: Room, line: string, outcomes: Outcome[]): Evaluation {
  return {
    layout: room.layout,
    text: printRoom(room),
    person: locatePerson(room),
    allMoves: formatLine(line, Notation.Course),
    gameOver: isGameOver(room),
    outcomes,
  };
}
