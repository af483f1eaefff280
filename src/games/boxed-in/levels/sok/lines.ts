import type { SourceLine } from '../board';
import type { LimitedCounter } from '../budget';

/** What a line is by its looks alone. Its neighbours settle the doubtful ones. */
export enum Shape {
  Blank,
  /** A row with a wall or a box on a target at both ends, or rows set off by `|`. */
  Row,
  /** Nothing but glyphs: an open-sided or empty row, or else a title or a rule. */
  Glyphs,
  /** Much like a row, but for some characters. */
  Damaged,
  /** Part of a `Comment:` … `Comment-End:` block. */
  Comment,
  Text,
}

export interface Line extends SourceLine {
  readonly shape: Shape;
  /** Whether `>` stood before it, as in an e-mail. */
  readonly isQuoted: boolean;
}

export const COMMENT_START = /^\s*comment\s*:/i;
export const COMMENT_END = /^\s*comment[-_ ]?end\s*(:|$)/i;

/** The lines that matter, without trailing space. More than two blank lines say no more than two. */
export function scanLines(text: string, counter: LimitedCounter): Line[] {
  const lines: Line[] = [];
  let blanks = 0;
  for (let start = 0, number = 1; start < text.length; number++) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    const line = readLine(text.slice(start, end), number);
    start = end + 1;
    blanks = line.shape === Shape.Blank ? blanks + 1 : 0;
    if (blanks > 2 || line.text.startsWith('::')) continue;
    counter.spend(1);
    lines.push(line);
  }
  markCommentBlocks(lines);
  return isDoubleSpaced(lines) ? lines.filter((line, at) => !followsText(lines, at) || line.text) : lines;
}

function readLine(raw: string, number: number): Line {
  const quote = raw.includes('>') ? (/^ ?>(?: ?>){0,20}/.exec(raw)?.[0].length ?? 0) : 0;
  // Web pages keep a board's shape with no-break spaces.
  const trimmed = raw.slice(quote).trimEnd();
  const spaced = trimmed.includes('\xA0') ? trimmed.replaceAll('\xA0', ' ') : trimmed;
  const shape = shapeOf(spaced);
  return { number, text: shape === Shape.Text ? trimmed : spaced, shape, isQuoted: quote > 0 };
}

export function shapeOf(text: string): Shape {
  if (text === '') return Shape.Blank;
  if (!isAllGlyphs(text)) return resemblesRow(text.trimStart()) ? Shape.Damaged : Shape.Text;
  return text.includes('|') || isWalledIn(text) ? Shape.Row : Shape.Glyphs;
}

/** `12.`, `## 12 ##` and `#50 (3)` are spelled like run lengths, but are titles. */
function isAllGlyphs(text: string): boolean {
  return !/[^#@+$*.pPbB \t_|()\d-]|\d\)|\d$/.test(text) && !/^\s*\d+\.$|^([#*]{2,}) \d+ \1$/.test(text);
}

const NOT_A_PIECE = ' \t-_()0123456789';

function isWalledIn(text: string): boolean {
  let first = 0;
  let last = text.length - 1;
  while (first < last && NOT_A_PIECE.includes(text[first])) first++;
  while (first < last && NOT_A_PIECE.includes(text[last])) last--;
  return '#*B'.includes(text[first]) && '#*B'.includes(text[last]) && /[#*]/.test(text);
}

const SAMPLE_LENGTH = 300;

function resemblesRow(text: string): boolean {
  if (/^;[ #]*#$/.test(text)) return true;
  if (!text.includes('#') || /^(;|\/\/|[a-z][a-z -]{1,30}:)/i.test(text)) return false;
  if (text.startsWith('###') || (text.startsWith('#') && text.endsWith('#'))) return true;
  const visible = text.slice(0, SAMPLE_LENGTH).replace(text.includes('|') ? /[\s\d()]/g : /\s/g, '');
  return visible.replace(/[#@+$*._|-]/g, '').length < visible.length / 2;
}

/** A `Comment:` that is never closed covers only its own line, so it cannot swallow the boards after it. */
function markCommentBlocks(lines: Line[]): void {
  let start: number | undefined;
  lines.forEach(({ shape, text }, at) => {
    if (shape !== Shape.Text) return;
    if (COMMENT_START.test(text)) start = at;
    if (start === undefined || !COMMENT_END.test(text)) return;
    for (let inside = start; inside <= at; inside++) {
      lines[inside] = { ...lines[inside], shape: Shape.Comment };
    }
    start = undefined;
  });
}

function followsText(lines: readonly Line[], at: number): boolean {
  return at > 0 && lines[at - 1].shape !== Shape.Blank;
}

/** Some mailers and word processors put a blank line after every line. */
function isDoubleSpaced(lines: readonly Line[]): boolean {
  return (
    lines.every(({ text }, at) => text === '' || !(followsText(lines, at) || text.includes('|'))) &&
    lines.some(({ text }) => /^ *#+$/.test(text))
  );
}
