import { LIMITS } from '../../../../engine/limits';
import type { SourceLine } from '../board';
import { type Line, Shape } from './lines';

const PROSE = /^\s*;|\p{L}{4}/u;

export function mayBeRow({ shape }: Line): boolean {
  return shape === Shape.Row || shape === Shape.Glyphs || shape === Shape.Damaged;
}

function isProse({ shape, text }: Line): boolean {
  return shape === Shape.Damaged && PROSE.test(text);
}

export function hasPerson(line: Line): boolean {
  return (line.shape === Shape.Row ? /[@+pP]/ : /[@+]|#.?p|p.?#/i).test(line.text) && !isProse(line);
}

/** Beside a room that is whole without it, such a line is a title or a rule, and not an ornament or a typo. */
export function isCaption(line: Line): boolean {
  if (line.shape === Shape.Damaged) return isProse(line) || /^#+ \w+( #+)?$/.test(line.text);
  return line.shape === Shape.Glyphs && !/[#$*]|\s\./.test(line.text);
}

/** The line as a row, with walls for whatever stands in it. */
export function asWallRow(line: Line): Line {
  if (line.shape === Shape.Row) return line;
  return { ...line, text: line.text.slice(0, LIMITS.side).replace(/[^ @+]/g, '#') };
}

/** Rules, banners and tables are drawn with the same characters as boards. */
export function isBoard(lines: readonly Line[]): boolean {
  const rows = lines.filter((line) => !isProse(line));
  const text = rows.map((line) => line.text).join('\n');
  const walledRows = rows.filter((line) => line.text.includes('#')).length;
  if (walledRows === 0) return /[@+]/.test(text) && /[$*.]|[@+-]\|$/m.test(text) && !/^\s*\+-+\+/m.test(text);
  if (lines.length === 1 && lines[0].shape === Shape.Damaged) return text.includes('|');
  if (rows.some(hasPerson) || /[(|]|\d{3}/.test(text)) return true;
  return /[$*.]/.test(text) ? walledRows >= 2 : walledRows >= 3 && rows.length === lines.length;
}

/** Drops what stands before every row: the space after a quote's `>`, and tabs. */
export function withoutMargin(lines: readonly Line[]): readonly SourceLine[] {
  let margin = /^\s{0,16}\t/.exec(lines[0].text)?.[0] ?? (lines[0].isQuoted ? ' ' : '');
  while (!lines.every(({ text }) => text.startsWith(margin))) margin = margin.slice(0, -1);
  return margin === ''
    ? lines
    : lines.map(({ number, text }) => ({ number, text: text.slice(margin.length) }));
}
