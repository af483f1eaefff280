import { paragraphs } from '../../../autograder/reports/result';
import { type Point, pointOf, splitRows } from '../../../engine/grid';
import { COURSE_GLYPHS } from '../rules/glyphs';
import { MISTAKES } from './diagnose';
import { firstDifference, type TestCase, wrongFields } from './test-case';
import { CourseFunction, type FunctionOutput } from './types';

export const CELL_NAMES = [
  'floor',
  'a wall',
  'a target',
  'a box',
  'a box on a target',
  'the person',
  'the person on a target',
];
const MAX_QUOTED = 300;

/** The input, what should have come of it and what did, and the likely cause. */
export function explainWrongAnswer(testCase: TestCase, actual: FunctionOutput, cause: string): string {
  const wrong = wrongFields(testCase, actual);
  const absent = wrong.filter((field) => actual[field] === undefined && field !== 'person');
  if (absent.length > 0) {
    return paragraphs(describeCall(testCase), `The output has no ${absent.join(' or ')}.`);
  }
  return paragraphs(describeCall(testCase), showDifference(testCase, actual), cause);
}

/** `fault` says what the function did instead of answering, as in "crashed". */
export function explainFault(testCase: TestCase, fault: string): string {
  const isEmptyUndo = testCase.part === 'undo' && !testCase.input.allMoves;
  const showsRoom = ![CourseFunction.MakeBox, CourseFunction.InitialiseRoom].includes(testCase.function);
  return paragraphs(
    `${testCase.function} ${fault}.\nThe smallest input that fails:`,
    describeCall(testCase),
    showsRoom ? sideBySide([givenRoom(testCase)]) : '',
    isEmptyUndo ? MISTAKES.emptyLog : '',
  );
}

function quote(text: string): string {
  const shown = JSON.stringify(text.slice(0, MAX_QUOTED)).replace(/[^ -~]/g, '?');
  return text.length > MAX_QUOTED ? `${shown} and ${text.length - MAX_QUOTED} more characters` : shown;
}

function describeCall({ function: name, input, room }: TestCase): string {
  const { width = 0, height = 0, layout = '', moves = '', allMoves = '' } = input;
  if (name === CourseFunction.MakeBox) return `${name} with width ${width} and height ${height}`;
  const lines = [`${name} with ROWS ${room.rows} and COLS ${room.cols}`, `  layout    ${quote(layout)}`];
  if (name === CourseFunction.MakeMove) lines.push(`  moves     ${quote(moves)}`);
  if (name === CourseFunction.UndoMove || allMoves !== '') lines.push(`  allMoves  ${quote(allMoves)}`);
  return lines.join('\n');
}

function showDifference(testCase: TestCase, actual: FunctionOutput): string {
  const { expected } = testCase;
  if (expected.text !== undefined) return showTexts(expected.text, actual.text ?? '');
  if (expected.layout !== undefined) {
    return paragraphs(showRooms(testCase, expected.layout, actual.layout ?? ''), showLogs(expected, actual));
  }
  const describe = ({ gameOver, person }: FunctionOutput): string => {
    if (expected.gameOver !== undefined) return gameOver ? 'over' : 'not over';
    return person ? place(person) : 'no position';
  };
  const room = sideBySide([givenRoom(testCase)], expected.person ?? undefined);
  return paragraphs(room, `Expected: ${describe(expected)}\nActual:   ${describe(actual)}`);
}

function place({ row, col }: Point): string {
  return `row ${row}, column ${col}`;
}

function showTexts(expected: string, actual: string): string {
  const index = firstDifference(expected, actual);
  const before = expected.slice(0, index).split('\n');
  const mark = { row: before.length - 1, col: before[before.length - 1].length };
  const panel = (title: string, text: string): Panel => ({
    title,
    lines: text.replace(/\n$/, '').split('\n'),
  });
  const name = (text: string): string => {
    if (index >= text.length) return 'the end of the text';
    return text[index] === '\n' ? 'a newline' : quote(text[index]);
  };
  return paragraphs(
    sideBySide([panel('expected', expected), panel('actual', actual)], mark),
    `At ${place(mark)}, expected ${name(expected)} but found ${name(actual)}.`,
  );
}

function roomPanel(title: string, layout: string, cols: number): Panel {
  const glyphs = layout.replace(/[^0-6]/g, '?').replace(/\d/g, (digit) => COURSE_GLYPHS[Number(digit)]);
  return { title, lines: splitRows(glyphs, cols) };
}

function givenRoom({ room }: TestCase, title = 'room'): Panel {
  return roomPanel(title, room.layout, room.cols);
}

function showRooms(testCase: TestCase, expected: string, actual: string): string {
  const { cols } = testCase.room;
  const panels = [roomPanel('expected', expected, cols), roomPanel('actual', actual, cols)];
  if (testCase.function !== CourseFunction.InitialiseRoom) panels.unshift(givenRoom(testCase, 'before'));
  const cell = firstDifference(expected, actual);
  if (cell < 0) return sideBySide(panels);
  const name = (digit: string): string => {
    if (digit === '') return 'the end of the layout';
    return /[0-6]/.test(digit) ? `${CELL_NAMES[Number(digit)]} (${digit})` : 'a value outside 0 to 6';
  };
  const mark = pointOf(cell, cols);
  return paragraphs(
    sideBySide(panels, mark),
    `At ${place(mark)}, expected ${name(expected.charAt(cell))} but found ${name(actual.charAt(cell))}.`,
  );
}

/** Long logs are shown from a little before their first difference. */
function showLogs({ allMoves: expected }: FunctionOutput, { allMoves: actual = '' }: FunctionOutput): string {
  if (expected === undefined || expected === actual) return '';
  const from = Math.max(0, 2 * Math.floor(firstDifference(expected, actual) / 2) - 30);
  const to = from + 60;
  const show = (log: string): string =>
    `"${from > 0 ? '...' : ''}${visible(log.slice(from, to))}${log.length > to ? '...' : ''}" (${log.length} characters)`;
  return `Expected log: ${show(expected)}\nActual log:   ${show(actual)}`;
}

interface Panel {
  readonly title: string;
  readonly lines: readonly string[];
}

/** A larger board is cut down to the part around the marked cell. */
const VIEW = { rows: 28, cols: 32 };
const GAP = '    ';

/** Boards next to each other. `<` and `^` point at the row and column of `mark` in the last one. */
function sideBySide(panels: readonly Panel[], mark?: Point): string {
  const top = viewStart(mark?.row, VIEW.rows);
  const left = viewStart(mark?.col, VIEW.cols);
  const at = mark && { row: mark.row - top, col: mark.col - left };
  const columns = panels.map(({ title, lines }, index) => {
    const shown = lines
      .slice(top, top + VIEW.rows)
      .map((line) => visible(line.slice(left, left + VIEW.cols)));
    return [title, ...(at && index === panels.length - 1 ? pointAt(shown, at) : shown)];
  });
  const widths = columns.map(widthOf);
  const rows = Array.from({ length: Math.max(...columns.map((column) => column.length)) }, (_, row) =>
    columns
      .map((column, index) => (column.at(row) ?? '').padEnd(widths[index]))
      .join(GAP)
      .trimEnd(),
  );
  const isCut = panels.some(({ lines }) => lines.length > VIEW.rows || widthOf(lines) > VIEW.cols);
  return [...rows, ...(isCut ? [`(Only a part is shown, from row ${top}, column ${left}.)`] : [])].join('\n');
}

/** One column for each character, and none that a terminal would act on. */
function visible(text: string): string {
  return text.replace(/[^ -~]/g, '?');
}

function viewStart(marked: number | undefined, length: number): number {
  return marked === undefined || marked < length ? 0 : marked - length / 2;
}

function widthOf(lines: readonly string[]): number {
  return lines.reduce((widest, line) => Math.max(widest, line.length), 0);
}

function pointAt(lines: readonly string[], { row, col }: Point): string[] {
  const width = Math.max(widthOf(lines), col + 1);
  const marked = Array.from({ length: Math.max(lines.length, row + 1) }, (_, index) => {
    const line = lines.at(index) ?? '';
    return index === row ? `${line.padEnd(width)} <` : line;
  });
  return [...marked, `${' '.repeat(col)}^`];
}
