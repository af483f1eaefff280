import { Direction } from './keys';

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** A cell of the board, counted from 0 at the top left. */
export interface Point {
  /**
   * Rows from the top.
   * @isInt
   */
  readonly row: number;
  /**
   * Columns from the left.
   * @isInt
   */
  readonly col: number;
}

/** Stands for a cell beyond the edge. Real cells are numbered from 0 in reading order. */
export const OFF_GRID = -1;

export const OFFSETS: Readonly<Record<Direction, Point>> = {
  [Direction.Up]: { row: -1, col: 0 },
  [Direction.Left]: { row: 0, col: -1 },
  [Direction.Down]: { row: 1, col: 0 },
  [Direction.Right]: { row: 0, col: 1 },
};

export function pointOf(cell: number, cols: number): Point {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

/** The cell at `offset` from `cell`, or OFF_GRID. */
export function shift({ rows, cols }: Size, cell: number, offset: Point): number {
  const row = Math.floor(cell / cols) + offset.row;
  const col = (cell % cols) + offset.col;
  return row < 0 || row >= rows || col < 0 || col >= cols ? OFF_GRID : row * cols + col;
}

export function neighbour(size: Size, cell: number, direction: Direction): number {
  return shift(size, cell, OFFSETS[direction]);
}

/** Every cell that steps up, down, left and right over open cells lead to from `start`, nearest first. */
export function reachable(size: Size, start: number, isOpen: (cell: number) => boolean): number[] {
  const cells = [start];
  const isSeen = new Uint8Array(size.rows * size.cols);
  isSeen[start] = 1;
  const offsets = Object.values(OFFSETS);
  for (const cell of cells) {
    for (const offset of offsets) {
      const next = shift(size, cell, offset);
      if (next === OFF_GRID || isSeen[next] === 1) continue;
      isSeen[next] = 1;
      if (isOpen(next)) cells.push(next);
    }
  }
  return cells;
}

/** Cuts one character a cell into rows. */
export function splitRows(cells: string, cols: number): string[] {
  const rows: string[] = [];
  for (let start = 0; start < cells.length; start += cols) rows.push(cells.slice(start, start + cols));
  return rows;
}

/** The places at which `text` holds one of `characters`. */
export function cellsOf(text: string, characters: string): number[] {
  const cells: number[] = [];
  for (const character of new Set(characters)) {
    for (let cell = text.indexOf(character); cell >= 0; cell = text.indexOf(character, cell + 1)) {
      cells.push(cell);
    }
  }
  return cells.sort((a, b) => a - b);
}

export function replaceAt(text: string, index: number, character: string): string {
  return text.slice(0, index) + character + text.slice(index + 1);
}

export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

/** Writes one character into rows that the caller owns. */
export function setCell(rows: string[], cell: number, character: string): void {
  const cols = rows[0].length;
  const row = Math.floor(cell / cols);
  rows[row] = replaceAt(rows[row], cell % cols, character);
}
