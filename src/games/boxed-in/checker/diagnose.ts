import { format } from 'node:util';
import { cellsOf, splitRows } from '../../../engine/grid';
import { makeBox } from '../rules/functions';
import { printRoom } from '../rules/glyphs';
import { BOXES, CELL, PERSONS, type Room, TARGETS } from '../rules/room';
import { firstDifference } from './compare';
import { MISTAKES } from './mistakes';
import type { TestCase } from './test-case';
import { CourseFunction, type FunctionOutput } from './types';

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
