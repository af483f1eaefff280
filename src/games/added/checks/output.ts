// What counts in a program's output, and how output is shown.
import type { Point } from '../../../engine/grid';
import { excerpt } from '../../../platform/text/excerpt';

/** Of the lines round the first difference, and of the characters in each. */
const VIEW = { linesBefore: 14, linesAfter: 5, columns: 48 };
const BLOCK = { lines: 60, columns: 200, characters: 4_000 };
const GAP = '    ';

/** Leaves out what does not count: the kind of line end, spaces at the ends of lines, and blank lines at the end. */
export function tidyOutput(text: string): string {
  const lines = text.split(/\r\r?\n|[\r\n]/).map((line) => line.trimEnd());
  return lines.join('\n').trimEnd();
}

function linesOf(tidied: string): string[] {
  return tidied === '' ? [] : tidied.split('\n');
}

/** Up to `width` characters of a line, none of which a terminal would act on. An ellipsis stands for the rest. */
export function crop(line: string, width: number, from = 0): string {
  const characters = Array.from(line.slice(0, 2 * (from + width + 1)));
  const shown = characters.slice(from, from + width).join('');
  const visible = shown.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '\uFFFD');
  return `${from > 0 ? '…' : ''}${visible}${characters.length > from + width ? '…' : ''}`;
}

/** Text behind a bar, so that it cannot pass for gridref's own. A long one loses its middle. */
export function quoted(text: string): string {
  const lines = linesOf(tidyOutput(text));
  const quote = (line: string): string => `  | ${crop(line.replaceAll('\t', GAP), BLOCK.columns)}`.trimEnd();
  const widest = lines.reduce((most, line) => Math.max(most, Math.min(line.length, BLOCK.columns)), 1);
  const half = Math.floor(Math.min(BLOCK.lines, BLOCK.characters / widest) / 2);
  if (lines.length <= 2 * half + 1) return lines.map(quote).join('\n');
  const leftOut = `  (${lines.length - 2 * half} lines are left out)`;
  return [...lines.slice(0, half).map(quote), leftOut, ...lines.slice(-half).map(quote)].join('\n');
}

/** Columns of lines, next to each other. */
export function sideBySide(columns: readonly (readonly string[])[]): string {
  const lengthOf = (line: string): number => Array.from(line).length;
  const widths = columns.map((lines) => Math.max(...lines.map(lengthOf)));
  const rows = Array.from({ length: Math.max(...columns.map((lines) => lines.length)) }, (_, row) =>
    columns
      .map((lines) => lines.at(row) ?? '')
      .map((line, at) => line + ' '.repeat(widths[at] - lengthOf(line))),
  );
  return rows.map((cells) => `  ${cells.join(GAP)}`.trimEnd()).join('\n');
}

/** Where two tidied outputs first differ, in words and as a picture. */
export function showDifference(expected: string, actual: string): { sentence: string; picture: string } {
  const [wanted, printed] = [linesOf(expected), linesOf(actual)];
  const row = firstDifference(wanted, printed);
  const [one, other] = [wanted, printed].map((lines) => Array.from(lines.at(row) ?? ''));
  const col = firstDifference(one, other);
  const name = (lines: readonly string[], line: readonly string[]): string => {
    if (row >= lines.length) return lines.length === 0 ? 'no output' : 'the end of the output';
    if (line.length === 0) return 'a blank line';
    return col >= line.length ? 'the end of the line' : excerpt(line.slice(col).join(''));
  };
  return {
    sentence: `At line ${row + 1}, column ${col + 1}, expected ${name(wanted, one)} but found ${name(printed, other)}.`,
    picture: pictureOf(wanted, printed, { row, col }),
  };
}

function firstDifference(one: readonly string[], other: readonly string[]): number {
  const at = one.findIndex((item, index) => item !== other[index]);
  return at < 0 ? one.length : at;
}

function pictureOf(expected: readonly string[], actual: readonly string[], { row, col }: Point): string {
  const length = Math.max(expected.length, actual.length);
  const [top, bottom] = [Math.max(0, row - VIEW.linesBefore), Math.min(length, row + 1 + VIEW.linesAfter)];
  const left = col < VIEW.columns ? 0 : col - VIEW.columns / 2;
  const pointer = `${' '.repeat(col - left + Math.sign(left))}^`;
  const column = (title: string, lineAt: (at: number) => string, mark: string): string[] => {
    const lines = Array.from({ length: bottom - top }, (_, at) => lineAt(top + at));
    return [title, ...lines.toSpliced(row - top + 1, 0, mark)];
  };
  const text = (lines: readonly string[]) => (at: number) =>
    at < lines.length ? crop(lines[at], VIEW.columns, left) : '';
  const picture = sideBySide([
    column('line', (at) => String(at + 1).padStart(4), ''),
    column('expected', text(expected), pointer),
    column('actual', text(actual), pointer),
  ]);
  return bottom < length ? `${picture}\n  (and so on, to line ${length})` : picture;
}
