import { ControlKey, type Key } from '../../../engine/keys';
import { Notation } from '../../../engine/notation';
import { invalid } from '../../../platform/errors';
import { evaluate, makeBox } from '../rules/functions';
import { printRoom } from '../rules/glyphs';
import { parseMoves } from '../rules/notation';
import { BOXES, initialiseRoom, isGameOver, locatePerson, type Room, TARGETS } from '../rules/room';
import type { PartId } from './parts';
import { rewind } from './rewind';
import { CourseFunction, type FunctionCase, type FunctionInput, type FunctionOutput } from './types';

/** A case whose input is sound, with the right answer and the part that it counts towards. */
export interface Question extends FunctionCase {
  readonly part: PartId;
  /** The room that the input spells out. MakeBox has an empty one. */
  readonly room: Room;
  readonly expected: FunctionOutput;
}

const NO_ROOM: Room = { rows: 0, cols: 0, layout: '' };

/** Refuses an impossible input, naming the field of the input that is at fault. */
export function pose({ function: name, input }: FunctionCase): Question {
  const need = <Field extends keyof FunctionInput>(field: Field): NonNullable<FunctionInput[Field]> => {
    const value = input[field];
    if (value === undefined) throw invalid(field, `is required for ${name}`);
    return value;
  };
  const room =
    name === CourseFunction.MakeBox ? NO_ROOM : initialiseRoom(need('layout'), need('rows'), need('cols'));
  const question = (part: PartId, expected: FunctionOutput): Question => ({
    function: name,
    input,
    part,
    room,
    expected,
  });
  switch (name) {
    case CourseFunction.MakeBox:
      return question('make-box', { text: makeBox(need('width'), need('height')) });
    case CourseFunction.PrintRoom:
      return question('print-room', { text: printRoom(room) });
    case CourseFunction.InitialiseRoom:
      return question('initialise-room', { layout: room.layout });
    case CourseFunction.LocatePerson:
      return question('locate-person', { person: locatePerson(room) });
    case CourseFunction.CheckGameOver:
      return question('game-over', { gameOver: isGameOver(room) });
    case CourseFunction.UndoMove:
      return question('undo', after(room, input.allMoves, [ControlKey.Undo]));
    case CourseFunction.MakeMove: {
      const keys = parseMoves(need('moves'), Notation.Keys);
      if (keys.length === 0) throw invalid('moves', 'needs at least one key');
      return question(partOfMoves(room, keys), after(room, input.allMoves, keys));
    }
  }
}

/** Orders questions by how much a student has to read: keys, then the log, then cells. */
export function bySize(a: Question, b: Question): number {
  const [sizesOfA, sizesOfB] = [a, b].map(sizesOf);
  return sizesOfA.map((size, index) => size - sizesOfB[index]).find((difference) => difference !== 0) ?? 0;
}

function sizesOf({ input, room }: Question): number[] {
  const { moves = '', allMoves = '', width = 0, height = 0 } = input;
  return [moves.length, allMoves.length, room.layout.length + width * height];
}

function after(room: Room, log: string | undefined, keys: readonly Key[]): FunctionOutput {
  const past = rewind(room, log ?? '');
  const { layout, allMoves } = evaluate(past.start, [...past.keys, ...keys]);
  return { layout, allMoves };
}

function partOfMoves({ layout }: Room, keys: readonly Key[]): PartId {
  if (keys.includes(ControlKey.Undo)) return 'undo';
  const has = (kinds: string): boolean => [...kinds].some((kind) => layout.includes(kind));
  if (has(BOXES)) return has(TARGETS) ? 'push-on-targets' : 'push';
  return has(TARGETS) ? 'walk-on-targets' : 'walk';
}
