import type { Point } from '../../../engine/grid';

export interface Panel {
  readonly title: string;
  readonly lines: readonly string[];
}

/** A larger board is cut down to the part around the marked cell. */
const VIEW = { rows: 28, cols: 32 };
const GAP = '    ';

/** Boards next to each other. `<` and `^` point at the row and column of `mark` in the last one. */
export function sideBySide(panels: readonly Panel[], mark?: Point): string {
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
export function visible(text: string): string {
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
