import { format } from 'node:util';
import { cellsOf, splitRows } from '../../../engine/grid';
import { makeBox } from '../rules/functions';
import { printRoom } from '../rules/glyphs';
import { BOXES, CELL, PERSONS, type Room, TARGETS } from '../rules/room';
import { firstDifference, type TestCase } from './test-case';
import { CourseFunction, type FunctionOutput } from './types';

/** What a student is told of each known mistake, here and in the exported tests. A detail takes the place of `%s`. */
export const MISTAKES = {
  swapped: 'Rows and columns are swapped.',
  noText: 'There is no text at all.',
  noLastNewline: 'The last line has no newline. Every line ends with one, the last too.',
  blankLine: 'There is a blank line too many.',
  noNewlines: 'There are no newlines. Every line ends with one.',
  noCentre: 'A box under 3 wide or 3 high has no centre, so no X.',
  sidesSwapped: 'Width and height are swapped: the width counts columns, the height rows.',
  wrongCentre: 'The centre is wrong. It is one cell across for an odd side, and two for an even one.',
  noMargin: 'The spaces at the start of a line are missing.',
  personNotShown: 'A person on a target (6) is shown as X, like any person.',
  extraText: 'Something else is printed besides the room.',
  restNotWalls: 'Where the layout is too short, the rest of the room must be walls (1).',
  characterStored: "A cell holds the digit's value, not its character: subtract '0'.",
  countedFromOne: 'Rows and columns count from 0.',
  personNotFound: 'A person on a target (6) is the person too.',
  noTargets: 'A room with no targets is never over.',
  targetUnderPerson: 'The target under the person (6) has no box on it.',
  targetLeft: 'The game is over only when every target holds a box.',
  spareBoxes: 'Spare boxes do not matter: the game is over once every target holds one.',
  personGone: 'The person has vanished.',
  twoPeople: 'There are two people: the cell that the person left was not cleared.',
  targetGone: '%s erases a target. A target stays where it is, under a person (6) or a box (4).',
  extraTarget: '%s makes a target where there was none.',
  boxGone: 'A box has vanished.',
  extraBox: 'There is a box too many.',
  blockedButMoved: 'This %s is blocked, so the room must not change.',
  notMoved: 'Nothing moved, although the way is free.',
  notLogged: 'The move is not logged.',
  blockedButLogged: 'A blocked %s is logged. Log only what moves the person.',
  logStops: 'The log stops at %s moves. It has no limit.',
  wrongLog: 'Each move adds two characters to the end of the log: its key, then 1 for a push or 0.',
  nothingToUndo: 'With an empty log there is nothing to undo, so nothing may change.',
  keyIgnored: 'MakeMove must undo the last move when it is given the key z.',
  boxPulled: 'Undo pulls a box that was never pushed. Only a move that was logged with 1 moved a box.',
  boxLeft: 'The move was a push, so its box must come back too.',
  logNotCut: "Undo must drop the move's two characters from the log, and add none.",
  filledByColumns: 'Rows and columns are swapped. Fill the room row by row.',
  locatePerson:
    'The cause is your LocatePerson, which this function calls. With a right LocatePerson this input passes, so mend that first.',
  notSquare:
    'Only rooms that are not square fail. Look for ROWS and COLS, or a row and a column, that are swapped.',
  emptyLog: 'The log is empty here. With nothing to undo, return at once.',
} as const;

/** Whether a known mistake fits, and what to say if it does. */
type Pattern = readonly [fits: boolean, diagnosis: string];
type Patterns = (testCase: TestCase, actual: FunctionOutput) => Pattern[];

/** Names the mistake behind a wrong answer, if it is a known one. */
export function diagnose(testCase: TestCase, actual: FunctionOutput): string | undefined {
  const patterns: Record<CourseFunction, Patterns> = {
    [CourseFunction.MakeBox]: boxPatterns,
    [CourseFunction.PrintRoom]: printPatterns,
    [CourseFunction.InitialiseRoom]: initialisePatterns,
    [CourseFunction.LocatePerson]: locatePatterns,
    [CourseFunction.CheckGameOver]: gameOverPatterns,
    [CourseFunction.MakeMove]: testCase.part === 'undo' ? undoPatterns : movePatterns,
    [CourseFunction.UndoMove]: undoPatterns,
  };
  return patterns[testCase.function](testCase, actual).find(([fits]) => fits)?.[1];
}

function count(layout: string | undefined, kinds: string): number {
  return cellsOf(layout ?? '', kinds).length;
}

/** The room read column by column. */
function transposed({ rows, cols, layout }: Room): Room {
  const lines = splitRows(layout, cols);
  const columns = Array.from({ length: cols }, (_, col) => lines.map((line) => line.charAt(col)).join(''));
  return { rows: cols, cols: rows, layout: columns.join('') };
}

function linePatterns(right: string, text: string): Pattern[] {
  return [
    [text === '', MISTAKES.noText],
    [`${text}\n` === right, MISTAKES.noLastNewline],
    [text.trim() === right.trim() && text.length > right.length, MISTAKES.blankLine],
    [!text.includes('\n'), MISTAKES.noNewlines],
  ];
}

const boxPatterns: Patterns = (
  { input: { width = 1, height = 1 }, expected: { text: right = '' } },
  { text = '' },
) => [
  ...linePatterns(right, text),
  [Math.min(width, height) < 3 && text.includes('X'), MISTAKES.noCentre],
  [text === makeBox(height, width), MISTAKES.sidesSwapped],
  [text.replaceAll('X', ' ') === right.replaceAll('X', ' '), MISTAKES.wrongCentre],
];

const printPatterns: Patterns = ({ room, expected: { text: right = '' } }, { text = '' }) => [
  ...linePatterns(right, text),
  [text === printRoom(transposed(room)), MISTAKES.swapped],
  [text === right.replace(/^ +/gm, ''), MISTAKES.noMargin],
  [room.layout.includes(CELL.personOnTarget) && !text.includes('X'), MISTAKES.personNotShown],
  [text.includes(right), MISTAKES.extraText],
];

const initialisePatterns: Patterns = ({ room, input }, { layout = '' }) => {
  const given = input.layout?.replace(/\s+/g, '').length ?? 0;
  return [
    [layout === transposed({ ...room, rows: room.cols, cols: room.rows }).layout, MISTAKES.filledByColumns],
    [given < room.layout.length && firstDifference(layout, room.layout) >= given, MISTAKES.restNotWalls],
    [layout.startsWith('?'), MISTAKES.characterStored],
  ];
};

const locatePatterns: Patterns = ({ room, expected: { person: right } }, { person }) =>
  right
    ? [
        [person?.row === right.col && person.col === right.row, MISTAKES.swapped],
        [person?.row === right.row + 1 && person.col === right.col + 1, MISTAKES.countedFromOne],
        [room.layout.includes(CELL.personOnTarget), MISTAKES.personNotFound],
      ]
    : [];

const gameOverPatterns: Patterns = ({ room: { layout } }, { gameOver }) =>
  gameOver
    ? [
        [count(layout, TARGETS) === 0, MISTAKES.noTargets],
        [!layout.includes(CELL.target), MISTAKES.targetUnderPerson],
        [true, MISTAKES.targetLeft],
      ]
    : [[layout.includes(CELL.box), MISTAKES.spareBoxes]];

/** What no move and no undo may change. */
function conservationPatterns(before: string, after: string | undefined, action: string): Pattern[] {
  const gain = (kinds: string): number => count(after, kinds) - count(before, kinds);
  return [
    [gain(PERSONS) < 0, MISTAKES.personGone],
    [gain(PERSONS) > 0, MISTAKES.twoPeople],
    [gain(TARGETS) < 0, format(MISTAKES.targetGone, action)],
    [gain(TARGETS) > 0, format(MISTAKES.extraTarget, action)],
    [gain(BOXES) < 0, MISTAKES.boxGone],
    [gain(BOXES) > 0, MISTAKES.extraBox],
  ];
}

const movePatterns: Patterns = ({ room, part, expected }, { layout, allMoves = '' }) => {
  const log = expected.allMoves ?? '';
  const blocked = part.startsWith('push') ? 'push or move' : 'move';
  if (layout !== expected.layout) {
    return [
      ...conservationPatterns(room.layout, layout, 'The move'),
      [log === '', format(MISTAKES.blockedButMoved, blocked)],
      [layout === room.layout, MISTAKES.notMoved],
      [layout === transposed({ ...room, layout: expected.layout ?? '' }).layout, MISTAKES.swapped],
    ];
  }
  return [
    [allMoves === '', MISTAKES.notLogged],
    [
      allMoves.length > log.length && /^([wasd][01])+$/.test(allMoves),
      format(MISTAKES.blockedButLogged, blocked),
    ],
    [log.length > 2 && log.startsWith(allMoves), format(MISTAKES.logStops, Math.floor(allMoves.length / 2))],
    [true, MISTAKES.wrongLog],
  ];
};

const undoPatterns: Patterns = (
  { room, input: { moves, allMoves: log = '' }, expected },
  { layout = '', allMoves },
) => {
  const boxesOf = (cells = ''): string => cellsOf(cells, BOXES).join();
  const isOneUndo = moves === undefined || moves === 'z';
  if (!isOneUndo) return conservationPatterns(room.layout, layout, 'Undo');
  return [
    [log === '', MISTAKES.nothingToUndo],
    [moves !== undefined && layout === room.layout, MISTAKES.keyIgnored],
    ...conservationPatterns(room.layout, layout, 'Undo'),
    [log.endsWith('0') && boxesOf(layout) !== boxesOf(room.layout), MISTAKES.boxPulled],
    [log.endsWith('1') && boxesOf(layout) === boxesOf(room.layout), MISTAKES.boxLeft],
    [allMoves !== expected.allMoves, MISTAKES.logNotCut],
  ];
};
