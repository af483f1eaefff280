import { LIMITS } from '../../../../engine/limits';
import type { Room } from '../../rules/room';
import { type Fault, isEnclosed, readBoard, type SourceLine } from '../board';
import type { LimitedCounter } from '../budget';
import { type Line, Shape } from './lines';

const PROSE = /^\s*;|\p{L}{4}/u;

/** The lines of one board, from `start` up to but not including `end`. */
export interface Block {
  readonly start: number;
  readonly end: number;
}

/** Tells boards from notes. A doubtful line is kept with its board, which then loads whole or is reported. */
export class BoardFinder {
  constructor(
    private readonly lines: readonly Line[],
    private readonly cells: LimitedCounter,
  ) {}

  *blocks(): Generator<Block> {
    let linked: Block[] = [];
    for (const run of this.runs()) {
      for (const part of this.splitBetweenRooms(run)) {
        const block = this.withoutCaptions(part);
        if (!this.mayContinue(linked, block)) {
          yield* this.settle(linked);
          linked = [];
        }
        linked.push(block);
      }
    }
    yield* this.settle(linked);
  }

  read(block: Block): Room | Fault {
    const lines = this.slice(block);
    const nonRow = lines.find((line) => !mayBeRow(line));
    if (nonRow === undefined) return readBoard(withoutMargin(lines), this.cells);
    const what = nonRow.shape === Shape.Blank ? 'a blank line' : 'a line that is no row';
    return { line: nonRow.number, reason: `is cut in two by ${what}` };
  }

  private *runs(): Generator<Block> {
    for (let start = 0, end = 0; start < this.lines.length; start = ++end) {
      while (end < this.lines.length && mayBeRow(this.lines[end])) end++;
      if (end > start) yield { start, end };
    }
  }

  /** Two rooms may have only a rule or a row-like title between them, or take one line each. */
  private *splitBetweenRooms(run: Block): Generator<Block> {
    const lastPerson = run.start + this.slice(run).findLastIndex(hasPerson);
    let { start } = run;
    let boundary = start;
    let hasSeenPerson = false;
    for (let at = start; at <= lastPerson; at++) {
      const line = this.lines[at];
      if (hasSeenPerson && (line.shape !== Shape.Row || (line.text.includes('|') && hasPerson(line)))) {
        if (this.isWhole(this.trimmed({ start: boundary, end: at }))) {
          if (start < boundary) yield { start, end: boundary };
          yield { start: boundary, end: at };
          start = at;
        }
        boundary = at;
        hasSeenPerson = false;
      }
      hasSeenPerson ||= hasPerson(line);
    }
    if (start < boundary && this.isWhole(this.trimmed({ start: boundary, end: run.end }))) {
      yield { start, end: boundary };
      start = boundary;
    }
    yield { start, end: run.end };
  }

  private trimmed({ start, end }: Block): Block {
    while (start < end && isCaption(this.lines[start])) start++;
    while (start < end && isCaption(this.lines[end - 1])) end--;
    return { start, end };
  }

  private withoutCaptions(block: Block): Block {
    const inner = this.trimmed(block);
    return inner.end - inner.start < block.end - block.start && this.isWhole(inner) ? inner : block;
  }

  /** Pieces of one board are one line apart, are not whole alone, and have at most one person among them. */
  private mayContinue(linked: readonly Block[], block: Block): boolean {
    const last = linked.at(-1);
    if (last?.end !== block.start - 1) return false;
    if (this.holdsPerson(block) && linked.some((other) => this.holdsPerson(other))) return false;
    return !this.isWhole(last) && !this.isWhole(block);
  }

  /** They are one board if they are whole together, with the lines between them left out or made good. */
  private settle(linked: readonly Block[]): Block[] {
    if (linked.length > 1) {
      const joined = { start: linked[0].start, end: linked[linked.length - 1].end };
      const lines = this.slice(joined);
      const hasRow = lines.some(({ shape }) => shape === Shape.Row);
      if (hasRow && (this.encloses(lines.filter(mayBeRow)) || this.encloses(lines.map(asWallRow)))) {
        return [joined];
      }
    }
    return linked.filter((block) => isBoard(this.slice(block)));
  }

  private isWhole(block: Block): boolean {
    return this.holdsPerson(block) && this.encloses(this.slice(block));
  }

  private encloses(rows: readonly Line[]): boolean {
    const board = readBoard(withoutMargin(rows), this.cells);
    return 'layout' in board && isEnclosed(board);
  }

  private holdsPerson(block: Block): boolean {
    return this.slice(block).some(hasPerson);
  }

  private slice({ start, end }: Block): Line[] {
    return this.lines.slice(start, end);
  }
}

function mayBeRow({ shape }: Line): boolean {
  return shape === Shape.Row || shape === Shape.Glyphs || shape === Shape.Damaged;
}

function isProse({ shape, text }: Line): boolean {
  return shape === Shape.Damaged && PROSE.test(text);
}

function hasPerson(line: Line): boolean {
  return (line.shape === Shape.Row ? /[@+pP]/ : /[@+]|#.?p|p.?#/i).test(line.text) && !isProse(line);
}

/** Beside a room that is whole without it, such a line is a title or a rule, and not an ornament or a typo. */
function isCaption(line: Line): boolean {
  if (line.shape === Shape.Damaged) return isProse(line) || /^#+ \w+( #+)?$/.test(line.text);
  return line.shape === Shape.Glyphs && !/[#$*]|\s\./.test(line.text);
}

/** The line as a row, with walls for whatever stands in it. */
function asWallRow(line: Line): Line {
  if (line.shape === Shape.Row) return line;
  return { ...line, text: line.text.slice(0, LIMITS.side).replace(/[^ @+]/g, '#') };
}

/** Rules, banners and tables are drawn with the same characters as boards. */
function isBoard(lines: readonly Line[]): boolean {
  const rows = lines.filter((line) => !isProse(line));
  const text = rows.map((line) => line.text).join('\n');
  const walledRows = rows.filter((line) => line.text.includes('#')).length;
  if (walledRows === 0) return /[@+]/.test(text) && /[$*.]|[@+-]\|$/m.test(text) && !/^\s*\+-+\+/m.test(text);
  if (lines.length === 1 && lines[0].shape === Shape.Damaged) return text.includes('|');
  if (rows.some(hasPerson) || /[(|]|\d{3}/.test(text)) return true;
  return /[$*.]/.test(text) ? walledRows >= 2 : walledRows >= 3 && rows.length === lines.length;
}

/** Drops what stands before every row: the space after a quote's `>`, and tabs. */
function withoutMargin(lines: readonly Line[]): readonly SourceLine[] {
  let margin = /^\s{0,16}\t/.exec(lines[0].text)?.[0] ?? (lines[0].isQuoted ? ' ' : '');
  while (!lines.every(({ text }) => text.startsWith(margin))) margin = margin.slice(0, -1);
  return margin === ''
    ? lines
    : lines.map(({ number, text }) => ({ number, text: text.slice(margin.length) }));
}
