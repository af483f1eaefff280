import { LIMITS } from '../../../engine/limits';
import { quoteCharacter } from '../../../platform/errors';
import { CELL, type Room } from '../rules/room';
import { describeFault, expandRunLengths } from '../rules/run-length';
import { XSB } from '../rules/xsb';
import type { LimitedCounter } from './budget';

export interface SourceLine {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

export interface Fault {
  readonly line: number;
  readonly reason: string;
}

const TAB_WIDTH = 8;
const EXPANSION_LIMIT = LIMITS.side * (LIMITS.side + 1);
const SIZE_LIMIT = `a board has at most ${LIMITS.side} rows and columns`;
const UNKNOWN_CHARACTER = /[^#@+$*.pPbB \t_|()\d-]/;
const ENCODED = /[\d()]/;

const DIGIT_OF = new Uint8Array(128);
for (const [glyph, digit] of XSB.digits) DIGIT_OF[glyph.charCodeAt(0)] = digit.charCodeAt(0);

/** Reads the lines of one board, of which there is at least one. The room may hold any number of persons. */
export function readBoard(lines: readonly SourceLine[], cells: LimitedCounter): Room | Fault {
  const line = lines[0].number;
  if (lines.length > LIMITS.side) return { line, reason: `has ${lines.length} rows; ${SIZE_LIMIT}` };
  const rows = findUnknownCharacter(lines) ?? expandRows(lines, cells);
  if (!Array.isArray(rows)) return rows;
  const cols = Math.max(...rows.map((row) => row.length));
  if (cols === 0) return { line, reason: 'has no cells' };
  if (cols > LIMITS.side) return { line, reason: `is ${rows.length} × ${cols}; ${SIZE_LIMIT}` };
  cells.spend(rows.reduce((padding, row) => padding + cols - row.length, 0));
  const room = roomOf(rows, cols);
  const tabbed = lines.find(({ text }) => text.includes('\t'));
  return tabbed && !isEnclosed(room)
    ? { line: tabbed.number, reason: 'has a tab of unknown width in a row; use spaces' }
    : room;
}

function findUnknownCharacter(lines: readonly SourceLine[]): Fault | undefined {
  const withUnknown = lines.find(({ text }) => UNKNOWN_CHARACTER.test(text));
  const line = withUnknown ?? lineWithStrayDigit(lines);
  if (line === undefined) return undefined;
  const index = line.text.search(withUnknown ? UNKNOWN_CHARACTER : ENCODED);
  const found = quoteCharacter(line.text, index);
  return { line: line.number, reason: `has the unknown character ${found} in column ${index + 1}` };
}

/** A missed Shift key turns `#` into `3`. In the one such row of a plain board, that is no run length. */
function lineWithStrayDigit(lines: readonly SourceLine[]): SourceLine | undefined {
  const encoded = lines.filter(({ text }) => ENCODED.test(text));
  const isAlone = encoded.length === 1 && lines.length > 2 && !encoded[0].text.includes('|');
  return isAlone && /\S \S|\S {2}|[#.$*@+]\d[#.$*@+]|\d##/.test(encoded[0].text) ? encoded[0] : undefined;
}

function expandRows(lines: readonly SourceLine[], cells: LimitedCounter): string[] | Fault {
  const rows: string[] = [];
  for (const { number: line, text } of lines) {
    const isPlain = text.length <= LIMITS.side && !ENCODED.test(text);
    const expansion = isPlain ? { text } : expandRunLengths(text, EXPANSION_LIMIT);
    cells.spend('text' in expansion ? expansion.text.length : Math.min(text.length, EXPANSION_LIMIT));
    if ('fault' in expansion) {
      const { fault, index } = expansion;
      const cause = fault === 'too-long' ? SIZE_LIMIT : describeFault(fault, index);
      return { line, reason: `${fault === 'too-long' ? 'is too large' : 'has bad run lengths'}: ${cause}` };
    }
    rows.push(...splitAtBars(expansion.text).map(expandTabs));
    if (rows.length > LIMITS.side) return { line, reason: `is too large: ${SIZE_LIMIT}` };
  }
  return rows;
}

/** A bar at the end of a line adds no row. */
function splitAtBars(text: string): string[] {
  if (!text.includes('|')) return [text];
  return (text.endsWith('|') ? text.slice(0, -1) : text).split('|', LIMITS.side + 1);
}

function expandTabs(row: string): string {
  if (!row.includes('\t')) return row;
  return row
    .split('\t', LIMITS.side)
    .reduce((done, part) => done + ' '.repeat(TAB_WIDTH - (done.length % TAB_WIDTH)) + part);
}

function roomOf(rows: readonly string[], cols: number): Room {
  const layout = Buffer.allocUnsafe(rows.length * cols).fill(CELL.floor);
  rows.forEach((glyphs, row) => {
    for (let col = 0; col < glyphs.length; col++) layout[row * cols + col] = DIGIT_OF[glyphs.charCodeAt(col)];
  });
  return { rows: rows.length, cols, layout: layout.toString('latin1') };
}

/** Whether there is a person, whom walls keep from the edge of the grid. */
export function isEnclosed({ cols, layout }: Room): boolean {
  const person = layout.search(/[56]/);
  if (person < 0) return false;
  const isSeen = new Uint8Array(layout.length);
  const pending = [person];
  for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
    if (isSeen[cell] || layout[cell] === CELL.wall) continue;
    if (cell < cols || cell >= layout.length - cols || (cell + 1) % cols <= 1) return false;
    isSeen[cell] = 1;
    pending.push(cell + cols, cell + 1, cell - 1, cell - cols);
  }
  return true;
}
