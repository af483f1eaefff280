import { neighbour, OFFSETS, shift } from '../../../engine/grid';
import { ControlKey, type Direction, DIRECTIONS, type Key } from '../../../engine/keys';
import { Notation } from '../../../engine/notation';
import { invalid } from '../../../platform/errors';
import { evaluate, makeBox } from '../rules/functions';
import { printRoom } from '../rules/glyphs';
import { parseMoves } from '../rules/notation';
import { BoxedIn } from '../rules/position';
import { BOXES, CELL, initialiseRoom, isGameOver, locatePerson, type Room, TARGETS } from '../rules/room';
import type { PartId } from './parts';
import { CourseFunction, type FunctionCase, type FunctionInput, type FunctionOutput } from './types';

/** A case whose input is sound, with the right answer and the part that it counts towards. */
export interface TestCase extends FunctionCase {
  readonly part: PartId;
  /** The room that the input spells out. MakeBox has an empty one. */
  readonly room: Room;
  readonly expected: FunctionOutput;
}

const NO_ROOM: Room = { rows: 0, cols: 0, layout: '' };

/** Refuses an impossible input, naming the field of the input that is at fault. */
export function buildTestCase({ function: name, input }: FunctionCase): TestCase {
  const need = <Field extends keyof FunctionInput>(field: Field): NonNullable<FunctionInput[Field]> => {
    const value = input[field];
    if (value === undefined) throw invalid(field, `is required for ${name}`);
    return value;
  };
  const room =
    name === CourseFunction.MakeBox ? NO_ROOM : initialiseRoom(need('layout'), need('rows'), need('cols'));
  const testCase = (part: PartId, expected: FunctionOutput): TestCase => ({
    function: name,
    input,
    part,
    room,
    expected,
  });
  switch (name) {
    case CourseFunction.MakeBox:
      return testCase('make-box', { text: makeBox(need('width'), need('height')) });
    case CourseFunction.PrintRoom:
      return testCase('print-room', { text: printRoom(room) });
    case CourseFunction.InitialiseRoom:
      return testCase('initialise-room', { layout: room.layout });
    case CourseFunction.LocatePerson:
      return testCase('locate-person', { person: locatePerson(room) });
    case CourseFunction.CheckGameOver:
      return testCase('game-over', { gameOver: isGameOver(room) });
    case CourseFunction.UndoMove:
      return testCase('undo', after(room, input.allMoves, [ControlKey.Undo]));
    case CourseFunction.MakeMove: {
      const keys = parseMoves(need('moves'), Notation.Keys);
      if (keys.length === 0) throw invalid('moves', 'needs at least one key');
      return testCase(partOfMoves(room, keys), after(room, input.allMoves, keys));
    }
  }
}

/** Orders test cases by how much a student has to read: keys, then the log, then cells. */
export function bySize(a: TestCase, b: TestCase): number {
  const [sizesOfA, sizesOfB] = [a, b].map(sizesOf);
  return sizesOfA.map((size, index) => size - sizesOfB[index]).find((difference) => difference !== 0) ?? 0;
}

function sizesOf({ input, room }: TestCase): number[] {
  const { moves = '', allMoves = '', width = 0, height = 0 } = input;
  return [moves.length, allMoves.length, room.layout.length + width * height];
}

function after(room: Room, log: string | undefined, keys: readonly Key[]): FunctionOutput {
  const past = undoLog(room, log ?? '');
  const { layout, allMoves } = evaluate(past.start, [...past.keys, ...keys]);
  return { layout, allMoves };
}

function partOfMoves({ layout }: Room, keys: readonly Key[]): PartId {
  if (keys.includes(ControlKey.Undo)) return 'undo';
  const has = (kinds: string): boolean => [...kinds].some((kind) => layout.includes(kind));
  if (has(BOXES)) return has(TARGETS) ? 'push-on-targets' : 'push';
  return has(TARGETS) ? 'walk-on-targets' : 'walk';
}

type Field = keyof FunctionOutput;

const FIELDS: readonly Field[] = ['text', 'layout', 'person', 'allMoves', 'gameOver'];

/** Drops what never costs marks: spaces and carriage returns at line ends, and white space in a layout. */
export function normalise({ text, layout, ...rest }: FunctionOutput): FunctionOutput {
  return { ...rest, text: text?.split('\n').map(trimLine).join('\n'), layout: layout?.replace(/\s+/g, '') };
}

function trimLine(line: string): string {
  let end = line.length;
  while (end > 0 && ' \r'.includes(line[end - 1])) end--;
  return line.slice(0, end);
}

/** The fields in which a tidied answer differs from the right one. */
export function wrongFields({ expected }: TestCase, actual: FunctionOutput): Field[] {
  return FIELDS.filter((field) => {
    if (expected[field] === undefined) return false;
    if (field !== 'person') return actual[field] !== expected[field];
    return actual.person?.row !== expected.person?.row || actual.person?.col !== expected.person?.col;
  });
}

/** The first place at which two sequences differ, or -1. */
export function firstDifference<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) if (a[index] !== b[index]) return index;
  return -1;
}

const EMPTY = CELL.floor + CELL.target;

/** The room as it was before the moves in `log`, and their keys. Refuses a log that cannot have led to `room`. */
function undoLog(room: Room, log: string): { start: Room; keys: Direction[] } {
  const cells = [...room.layout];
  const holds = (cell: number, kinds: string): boolean => cell >= 0 && kinds.includes(cells[cell]);
  const put = (cell: number, onFloor: string, onTarget: string): void => {
    cells[cell] = holds(cell, TARGETS) ? onTarget : onFloor;
  };
  let person = BoxedIn.fromRoom(room).player;
  const entries = readLog(log);
  for (const { key, isPush, place } of entries.toReversed()) {
    const ahead = neighbour(room, person, key);
    const behind = shift(room, person, { row: -OFFSETS[key].row, col: -OFFSETS[key].col });
    if (!holds(behind, EMPTY) || (isPush && !holds(ahead, BOXES))) {
      throw invalid('allMoves', `cannot have led to this room: the move at position ${place} does not fit`);
    }
    if (isPush) {
      put(ahead, CELL.floor, CELL.target);
      put(person, CELL.box, CELL.boxOnTarget);
    } else {
      put(person, CELL.floor, CELL.target);
    }
    put(behind, CELL.person, CELL.personOnTarget);
    person = behind;
  }
  return { start: { ...room, layout: cells.join('') }, keys: entries.map(({ key }) => key) };
}

function readLog(log: string): { key: Direction; isPush: boolean; place: number }[] {
  return Array.from({ length: Math.ceil(log.length / 2) }, (_, index) => {
    const place = 2 * index;
    const key = DIRECTIONS.find((direction) => log.startsWith(direction, place));
    const digit = log.charAt(place + 1);
    if (key === undefined || (digit !== '0' && digit !== '1')) {
      throw invalid(
        'allMoves',
        `has no move at position ${place}; use pairs of w, a, s or d and then 0 or 1`,
      );
    }
    return { key, isPush: digit === '1', place };
  });
}
