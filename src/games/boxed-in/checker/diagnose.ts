import { cellsOf, splitRows } from '../../../engine/grid';
import { makeBox } from '../rules/functions';
import { printRoom } from '../rules/glyphs';
import { BOXES, CELL, PERSONS, type Room, TARGETS } from '../rules/room';
import { firstDifference } from './compare';
import type { TestCase } from './test-case';
import { CourseFunction, type FunctionOutput } from './types';

/** Whether a known mistake fits, and what to say if it does. */
type Pattern = readonly [fits: boolean, diagnosis: string];
type Patterns = (testCase: TestCase, actual: FunctionOutput) => Pattern[];

const SWAPPED = 'Rows and columns are swapped.';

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
    [text === '', 'There is no text at all.'],
    [`${text}\n` === right, 'The last line has no newline. Every line ends with one, the last too.'],
    [text.trim() === right.trim() && text.length > right.length, 'There is a blank line too many.'],
    [!text.includes('\n'), 'There are no newlines. Every line ends with one.'],
  ];
}

const boxPatterns: Patterns = (
  { input: { width = 1, height = 1 }, expected: { text: right = '' } },
  { text = '' },
) => [
  ...linePatterns(right, text),
  [Math.min(width, height) < 3 && text.includes('X'), 'A box under 3 wide or 3 high has no centre, so no X.'],
  [
    text === makeBox(height, width),
    'Width and height are swapped: the width counts columns, the height rows.',
  ],
  [
    text.replaceAll('X', ' ') === right.replaceAll('X', ' '),
    'The centre is wrong. It is one cell across for an odd side, and two for an even one.',
  ],
];

const printPatterns: Patterns = ({ room, expected: { text: right = '' } }, { text = '' }) => [
  ...linePatterns(right, text),
  [text === printRoom(transposed(room)), SWAPPED],
  [text === right.replace(/^ +/gm, ''), 'The spaces at the start of a line are missing.'],
  [
    room.layout.includes(CELL.personOnTarget) && !text.includes('X'),
    'A person on a target (6) is shown as X, like any person.',
  ],
  [text.includes(right), 'Something else is printed besides the room.'],
];

const initialisePatterns: Patterns = ({ room, input }, { layout = '' }) => {
  const given = input.layout?.replace(/\s+/g, '').length ?? 0;
  return [
    [
      layout === transposed({ ...room, rows: room.cols, cols: room.rows }).layout,
      `${SWAPPED} Fill the room row by row.`,
    ],
    [
      given < room.layout.length && firstDifference(layout, room.layout) >= given,
      'Where the layout is too short, the rest of the room must be walls (1).',
    ],
    [layout.startsWith('?'), "A cell holds the digit's value, not its character: subtract '0'."],
  ];
};

const locatePatterns: Patterns = ({ room, expected: { person: right } }, { person }) =>
  right
    ? [
        [person?.row === right.col && person.col === right.row, SWAPPED],
        [person?.row === right.row + 1 && person.col === right.col + 1, 'Rows and columns count from 0.'],
        [room.layout.includes(CELL.personOnTarget), 'A person on a target (6) is the person too.'],
      ]
    : [];

const gameOverPatterns: Patterns = ({ room: { layout } }, { gameOver }) =>
  gameOver
    ? [
        [count(layout, TARGETS) === 0, 'A room with no targets is never over.'],
        [!layout.includes(CELL.target), 'The target under the person (6) has no box on it.'],
        [true, 'The game is over only when every target holds a box.'],
      ]
    : [
        [
          layout.includes(CELL.box),
          'Spare boxes do not matter: the game is over once every target holds one.',
        ],
      ];

/** What no move and no undo may change. */
function conservationPatterns(before: string, after: string | undefined, action: string): Pattern[] {
  const gain = (kinds: string): number => count(after, kinds) - count(before, kinds);
  return [
    [gain(PERSONS) < 0, 'The person has vanished.'],
    [gain(PERSONS) > 0, 'There are two people: the cell that the person left was not cleared.'],
    [
      gain(TARGETS) < 0,
      `${action} erases a target. A target stays where it is, under a person (6) or a box (4).`,
    ],
    [gain(TARGETS) > 0, `${action} makes a target where there was none.`],
    [gain(BOXES) < 0, 'A box has vanished.'],
    [gain(BOXES) > 0, 'There is a box too many.'],
  ];
}

const movePatterns: Patterns = ({ room, part, expected }, { layout, allMoves = '' }) => {
  const log = expected.allMoves ?? '';
  const blocked = part.startsWith('push') ? 'push or move' : 'move';
  if (layout !== expected.layout) {
    return [
      ...conservationPatterns(room.layout, layout, 'The move'),
      [log === '', `This ${blocked} is blocked, so the room must not change.`],
      [layout === room.layout, 'Nothing moved, although the way is free.'],
      [layout === transposed({ ...room, layout: expected.layout ?? '' }).layout, SWAPPED],
    ];
  }
  return [
    [allMoves === '', 'The move is not logged.'],
    [
      allMoves.length > log.length && /^([wasd][01])+$/.test(allMoves),
      `A blocked ${blocked} is logged. Log only what moves the person.`,
    ],
    [
      log.length > 2 && log.startsWith(allMoves),
      `The log stops at ${Math.floor(allMoves.length / 2)} moves. It has no limit.`,
    ],
    [true, 'Each move adds two characters to the end of the log: its key, then 1 for a push or 0.'],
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
    [log === '', 'With an empty log there is nothing to undo, so nothing may change.'],
    [
      moves !== undefined && layout === room.layout,
      'MakeMove must undo the last move when it is given the key z.',
    ],
    ...conservationPatterns(room.layout, layout, 'Undo'),
    [
      log.endsWith('0') && boxesOf(layout) !== boxesOf(room.layout),
      'Undo pulls a box that was never pushed. Only a move that was logged with 1 moved a box.',
    ],
    [
      log.endsWith('1') && boxesOf(layout) === boxesOf(room.layout),
      'The move was a push, so its box must come back too.',
    ],
    [allMoves !== expected.allMoves, "Undo must drop the move's two characters from the log, and add none."],
  ];
};
