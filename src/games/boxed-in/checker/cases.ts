import type { Size } from '../../../engine/grid';
import { openRng, type Rng } from '../../../engine/random';
import { requireInteger } from '../../../platform/limits';
import { CELL, PERSONS, type Room } from '../rules/room';
import { moveCases } from './move-cases';
import { innerCorners, pick, randomRoom, SIZES, walledRoom, withCell } from './rooms';
import { CourseFunction, type FunctionCase } from './types';

const ANY_CELL = '0001234';
/** Every box up to this size is tried, since the rule changes with each side's size and parity. */
const SMALL_BOX_SIDE = 6;
/** The largest box still fits the 1,000 characters that the brief's examples allow. */
const LARGE_BOX_SIDE = 25;

/** Fixed, so that the same file always gets the same marks. */
export const DEFAULT_SEED = 1;

/** Inputs for each function of the exercise. The corner cases are always there; the seed varies the rest. */
export function dealCases(seed: number): FunctionCase[] {
  requireInteger('seed', seed, 0, Number.MAX_SAFE_INTEGER);
  const rng = openRng({ seed });
  const casesOf = (name: CourseFunction, rooms: (rng: Rng, size: Size) => Room[]): FunctionCase[] =>
    SIZES.flatMap((size) => rooms(rng, size)).map((room) => ({ function: name, input: { ...room } }));
  return [
    ...boxCases(rng),
    ...casesOf(CourseFunction.PrintRoom, roomsToPrint),
    ...casesOf(CourseFunction.InitialiseRoom, layoutsToRead),
    ...casesOf(CourseFunction.LocatePerson, roomsToSearch),
    ...casesOf(CourseFunction.CheckGameOver, roomsToJudge),
    ...moveCases(rng),
  ];
}

function boxCases(rng: Rng): FunctionCase[] {
  const sides = Array.from({ length: SMALL_BOX_SIDE }, (_, index) => index + 1);
  const large = (): number => SMALL_BOX_SIDE + 1 + rng.below(LARGE_BOX_SIDE - SMALL_BOX_SIDE);
  const [width, height] = [large(), large()];
  const sizes = [
    ...sides.flatMap((width) => sides.map((height) => ({ width, height }))),
    ...[0, 1].flatMap((wider) => [0, 1].map((taller) => ({ width: width + wider, height: height + taller }))),
    ...[1, 2, 3].flatMap((side) => [
      { width: large(), height: side },
      { width: side, height: large() },
    ]),
  ];
  return sizes.map((input) => ({ function: CourseFunction.MakeBox, input }));
}

function roomsToPrint(rng: Rng, size: Size): Room[] {
  const [first, second, third, fourth] = innerCorners(size);
  const everyKind = [...PERSONS].map((person) => {
    const room = withCell(
      walledRoom(size, () => CELL.floor),
      first,
      person,
    );
    return withCell(withCell(withCell(room, second, CELL.target), third, CELL.box), fourth, CELL.boxOnTarget);
  });
  // As in the brief's levels, floor outside the walls puts spaces at both ends of a line.
  const inner = randomRoom(rng, { rows: size.rows, cols: size.cols - 2 }, ANY_CELL);
  const withMargins = { ...size, layout: inner.layout.replace(new RegExp(`.{${inner.cols}}`, 'g'), '0$&0') };
  return [...everyKind, withMargins, randomRoom(rng, size, ANY_CELL)];
}

function layoutsToRead(rng: Rng, size: Size): Room[] {
  const { layout } = randomRoom(rng, size, ANY_CELL);
  // Unlike a walled room, this shows where its first and last cells came from.
  const digits = (length: number): string => Array.from({ length }, () => pick(rng, '23456')).join('');
  const cells = layout.length;
  const shorter = [cells - size.cols - 2, size.cols + 3, size.cols, 1].map((length) =>
    layout.slice(0, length),
  );
  const longer = [1, size.cols, cells].map((extra) => layout + digits(extra));
  return [layout, digits(cells), digits(cells - 1), ...shorter, ...longer].map((text) => ({
    ...size,
    layout: text,
  }));
}

function roomsToSearch(rng: Rng, size: Size): Room[] {
  const inCorners = [...PERSONS].flatMap((person) =>
    innerCorners(size).map((corner) =>
      withCell(
        walledRoom(size, () => pick(rng, ANY_CELL)),
        corner,
        person,
      ),
    ),
  );
  return [...inCorners, randomRoom(rng, size, ANY_CELL)];
}

function roomsToJudge(rng: Rng, size: Size): Room[] {
  const middle = { row: 2, col: 2 };
  const floor = withCell(
    walledRoom(size, () => CELL.floor),
    middle,
    CELL.person,
  );
  const corners = innerCorners(size);
  const nearlyWon = corners.flatMap((corner, index) => {
    const won = withCell(floor, corner, CELL.boxOnTarget);
    const opposite = corners[corners.length - 1 - index];
    const spareBox = withCell(won, opposite, CELL.box);
    const uncovered = withCell(won, opposite, CELL.target);
    return [
      won,
      spareBox,
      uncovered,
      withCell(uncovered, { row: 2, col: 1 }, CELL.box),
      withCell(won, middle, CELL.personOnTarget),
    ];
  });
  const random = ['013', '0012', '0014', '00134', ANY_CELL].map((palette) => randomRoom(rng, size, palette));
  return [floor, ...nearlyWon, ...random];
}
