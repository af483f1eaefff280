import { OFFSETS, type Point, type Size } from '../../../engine/grid';
import { ControlKey, type Direction, DIRECTIONS } from '../../../engine/keys';
import type { Rng } from '../../../engine/random';
import { evaluate } from '../rules/functions';
import { BoxedIn } from '../rules/position';
import { CELL, PERSONS, type Room } from '../rules/room';
import { LARGE, pick, randomRoom, SMALL, walledRoom, withCell, withPerson } from './rooms';
import { CourseFunction, type FunctionCase } from './types';

interface Play {
  readonly room: Room;
  readonly keys: readonly Direction[];
}

/** The cells of a room for each part: walk, walk-on-targets, push and push-on-targets. */
const PALETTES = ['000001', '000221', '0000331', '000223341'];
const NOT_A_PERSON = [CELL.floor, CELL.wall, CELL.target, CELL.box, CELL.boxOnTarget];
const RANDOM_WALK_KEYS = 12;
const RANDOM_WALKS_EACH = 3;
/** Logged moves. Only `walk` has logs this long, so a log that fills up costs no other part. */
const LONG_WALKS = [30, 60, 120];

/** The cases of MakeMove and UndoMove. */
export function moveCases(rng: Rng): FunctionCase[] {
  const steps = singleSteps();
  const runs = LARGE.flatMap((size) => PALETTES.flatMap((palette) => edgeRuns(rng, size, palette)));
  const randomWalks = LARGE.flatMap((size) =>
    PALETTES.flatMap((palette) =>
      Array.from({ length: RANDOM_WALKS_EACH }, () => randomWalk(rng, size, palette)),
    ),
  );
  const walks = LONG_WALKS.map((length) => longWalk(rng, length));
  return [
    ...[...steps, ...runs, ...randomWalks, ...walks].map(({ room, keys }) =>
      makeMove(room, keys.join(''), ''),
    ),
    ...steps.slice(0, 2).flatMap(({ room }) => [undoMove(room, ''), makeMove(room, ControlKey.Undo, '')]),
    ...[...steps, ...randomWalks].flatMap(undoLast),
    ...[...steps.slice(0, 1), ...runs, ...randomWalks].flatMap(undoAll),
  ];
}

function makeMove(room: Room, moves: string, allMoves: string): FunctionCase {
  return { function: CourseFunction.MakeMove, input: { ...room, moves, allMoves } };
}

function undoMove(room: Room, allMoves: string): FunctionCase {
  return { function: CourseFunction.UndoMove, input: { ...room, allMoves } };
}

function undoLast({ room, keys }: Play): FunctionCase[] {
  const { layout, allMoves } = evaluate(room, keys);
  return allMoves === '' ? [] : [undoMove({ ...room, layout }, allMoves)];
}

function undoAll({ room, keys }: Play): FunctionCase[] {
  const { layout, allMoves } = evaluate(room, keys);
  return allMoves === ''
    ? []
    : [makeMove({ ...room, layout }, ControlKey.Undo.repeat(allMoves.length / 2), allMoves)];
}

function along(from: Point, key: Direction, steps: number): Point {
  return { row: from.row + steps * OFFSETS[key].row, col: from.col + steps * OFFSETS[key].col };
}

/** Every situation that one move can meet: what the person stands on, the two cells ahead, and the direction. */
function singleSteps(): Play[] {
  const empty = walledRoom(SMALL, () => CELL.floor);
  const middle = { row: 2, col: 2 };
  const lines = [...PERSONS].flatMap((person) =>
    NOT_A_PERSON.flatMap((beyond) => NOT_A_PERSON.map((ahead) => [person, ahead, beyond])),
  );
  return lines.flatMap((line) =>
    DIRECTIONS.map((key) => ({
      room: line.reduce((room, cell, index) => withCell(room, along(middle, key, index - 1), cell), empty),
      keys: [key],
    })),
  );
}

/** Runs from corner to corner and into the outer wall, behind a box if the palette has any. */
function edgeRuns(rng: Rng, size: Size, palette: string): Play[] {
  const ground = palette.replace(/[^02]/g, '');
  const [lastRow, lastCol] = [size.rows - 2, size.cols - 2];
  return DIRECTIONS.map((key) => {
    const { row, col } = OFFSETS[key];
    const start = { row: row > 0 ? 1 : lastRow, col: col > 0 ? 1 : lastCol };
    const room = withPerson(
      walledRoom(size, () => pick(rng, ground)),
      start,
    );
    return {
      room: palette.includes(CELL.box) ? withCell(room, along(start, key, 2), CELL.box) : room,
      keys: Array.from({ length: row === 0 ? lastCol : lastRow }, () => key),
    };
  });
}

function randomWalk(rng: Rng, size: Size, palette: string): Play {
  return {
    room: randomRoom(rng, size, palette),
    keys: Array.from({ length: RANDOM_WALK_KEYS }, () => pick(rng, DIRECTIONS)),
  };
}

function longWalk(rng: Rng, length: number): Play {
  const room = randomRoom(rng, pick(rng, LARGE), CELL.floor);
  const keys: Direction[] = [];
  for (let position = BoxedIn.fromRoom(room); keys.length < length;) {
    const key = pick(rng, DIRECTIONS);
    if (position.isBlocked(key)) continue;
    position = position.step(key).position;
    keys.push(key);
  }
  return { room, keys };
}
