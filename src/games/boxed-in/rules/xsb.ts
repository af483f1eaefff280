import { pointOf, reachable } from '../../../engine/grid';
import { LIMITS } from '../../../engine/limits';
import { invalid } from '../../../platform/errors';
import { type Alphabet, digitTable, drawRows, readRows, XSB_GLYPHS } from './glyphs';
import { CELL, type Room } from './room';
import { describeFault, expandRunLengths } from './run-length';

/** Also reads the other usual spellings: - and _ for floor, and p, P, b and B for @, +, $ and *. */
export const XSB: Alphabet = {
  digits: new Map([...digitTable(XSB_GLYPHS), ...digitTable('-#.bBpP'), ['_', CELL.floor]]),
  legend: 'space # . $ * @ + (send a board in course glyphs as board)',
};

/** Room for the largest board with its line ends, and then some, so that the error can give the size. */
const EXPANSION_LIMIT = 2 * LIMITS.side * LIMITS.side;

/** Reads one board in the standard glyphs, plain or run-length encoded. */
export function parseXsb(text: string): Room {
  const lines = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const expansion = expandRunLengths(lines, EXPANSION_LIMIT);
  if ('fault' in expansion) {
    const tooLarge = `is too large; a board has at most ${LIMITS.side} rows and columns`;
    throw invalid(
      'xsb',
      expansion.fault === 'too-long' ? tooLarge : describeFault(expansion.fault, expansion.index),
    );
  }
  const rows = expansion.text.split('\n').flatMap(splitAtBars);

  // Spaces around a closed room are an editor's litter. Around an open one they are floor to walk on.
  const tidy = readRows('xsb', withoutEmptyEnds(rows.map((row) => row.trimEnd())), XSB);
  return isOpen(tidy) ? readRows('xsb', withoutEmptyEnds(rows), XSB) : tidy;
}

/** Tabs can only be indentation, and a bar at the end of a line adds no row. */
function splitAtBars(line: string): string[] {
  const rows = line.replaceAll('\t', '').split('|');
  return rows.length > 1 && rows[rows.length - 1].trim() === '' ? rows.slice(0, -1) : rows;
}

function withoutEmptyEnds(rows: readonly string[]): string[] {
  return rows.slice(rows.findIndex(Boolean), rows.findLastIndex(Boolean) + 1);
}

/** Whether only boxes stand between the person and the edge of the grid. */
function isOpen(room: Room): boolean {
  const person = room.layout.search(/[56]/);
  if (person < 0) return false;
  return reachable(room, person, (cell) => room.layout[cell] !== CELL.wall).some((cell) => {
    const { row, col } = pointOf(cell, room.cols);
    return row === 0 || col === 0 || row === room.rows - 1 || col === room.cols - 1;
  });
}

/** Plain rows. Floor is written `-` only where spaces would lose a row or column on the way back. */
export function xsbRows(room: Room): string[] {
  const rows = drawRows(room, XSB_GLYPHS).map((row) => row.trimEnd() || '-');
  if (rows.every((row) => row.length < room.cols)) rows[0] = rows[0].padEnd(room.cols, '-');
  return rows;
}

export function makeXsb(room: Room): string {
  return xsbRows(room).join('\n');
}
