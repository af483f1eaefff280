import { joinLines, splitRows } from '../../../engine/grid';
import { requireBoardSize } from '../../../engine/limits';
import { invalid, quoteCharacter } from '../../../platform/errors';
import { CELL, type Room } from './room';

/** Glyphs for the digits 0 to 6. `*` and `@` mean different things in the two alphabets. */
export const COURSE_GLYPHS = ' #*O@XX';
export const XSB_GLYPHS = ' #.$*@+';

export interface Alphabet {
  /** The digit that each glyph stands for. */
  readonly digits: ReadonlyMap<string, string>;
  /** The glyphs, as an error message lists them. */
  readonly legend: string;
}

export function digitTable(glyphs: string): [string, string][] {
  return [...glyphs].map((glyph, digit) => [glyph, String(digit)]);
}

const COURSE: Alphabet = {
  digits: new Map([...digitTable(COURSE_GLYPHS), ['X', CELL.person]]),
  legend: 'space # * O @ X (send a board in standard glyphs as xsb)',
};

/** Reads rows of glyphs, and pads short ones with floor. */
export function readRows(field: string, rows: readonly string[], { digits, legend }: Alphabet): Room {
  const cols = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  requireBoardSize(field, rows.length, cols);
  const layout = rows.map((glyphs, row) => {
    let cells = '';
    for (let col = 0; col < glyphs.length; col++) {
      const digit = digits.get(glyphs[col]);
      if (digit === undefined) {
        throw invalid(
          field,
          `unknown glyph ${quoteCharacter(glyphs, col)} at row ${row}, column ${col}; use ${legend}`,
        );
      }
      cells += digit;
    }
    return cells.padEnd(cols, CELL.floor);
  });
  return { rows: rows.length, cols, layout: layout.join('') };
}

const ZERO = '0'.charCodeAt(0);

export function drawRow(digits: string, glyphs: string): string {
  // A string that is built with += takes 32 bytes for each character.
  const codes = new Array<number>(digits.length);
  for (let col = 0; col < digits.length; col++) codes[col] = glyphs.charCodeAt(digits.charCodeAt(col) - ZERO);
  return String.fromCharCode(...codes);
}

export function drawRows({ layout, cols }: Room, glyphs: string): string[] {
  return splitRows(layout, cols).map((digits) => drawRow(digits, glyphs));
}

export function parseCourseBoard(rows: readonly string[]): Room {
  return readRows('board', rows, COURSE);
}

/** PrintRoom. Lines lose their trailing spaces unless `pad` is set. */
export function printRoom(room: Room, pad = false): string {
  return joinLines(drawRows(room, COURSE_GLYPHS).map((row) => (pad ? row : row.trimEnd())));
}
