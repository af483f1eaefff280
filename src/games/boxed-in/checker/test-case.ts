import { ControlKey, type Key } from '../../../engine/keys';
import { Notation } from '../../../engine/notation';
import { invalid } from '../../../platform/errors';
import { evaluate, makeBox } from '../rules/functions';
import { printRoom } from '../rules/glyphs';
import { parseMoves } from '../rules/notation';
import { BOXES, initialiseRoom, isGameOver, locatePerson, type Room, TARGETS } from '../rules/room';
import type { PartId } from './parts';
import { CourseFunction, type FunctionCase, type FunctionInput, type FunctionOutput } from './types';
import { undoLog } from './undo-log';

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
