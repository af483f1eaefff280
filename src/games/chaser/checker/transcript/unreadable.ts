import { plainHead } from '../../../../autograder/reports/plain-text';
import { GLYPH } from '../../rules/turn';
import { plainText, splitBlocks } from './blocks';
import { findDrawing, type Glyphs } from './glyphs';
import { emptyGlyphIn, mostCommon, PIECE } from './styles';

/** A line of output, with the brief's glyphs. */
interface Line {
  readonly printed: string;
  /** All that comes before its first word, without a row number. */
  readonly head: string;
  readonly hasWords: boolean;
  /** The end of it that the reader takes for a row. */
  readonly drawing: string;
  readonly isAllDrawing: boolean;
}

/** What most of a program's rows are like. */
interface RowShape {
  /** Undefined if empty cells are spaces. */
  readonly empty: string | undefined;
  readonly cells: number;
  readonly width: number;
  /** The characters that stand around and between the cells. */
  readonly frame: string;
}

const MAX_LINES = 2_000;
const MAX_LINE_LENGTH = 400;
const MAX_QUOTED = 100;
const ANY_PIECE = /[PT#]/;
/** From a line's first word to its end. One letter beside a piece may be a cell. */
const WORD = /[PT]?(?:(?![PT])\p{L}){2}.*/u;
const ROW_NUMBER = /^([ |│║[(]*)\d{1,3} ?:?(?=\D)/;

/** A sentence on what the reader cannot make out in a transcript, if there is any such thing. */
export function findUnreadable(
  transcript: string,
  glyphs: Glyphs | undefined,
  showsBoard: boolean,
): string | undefined {
  // A program that was stopped may have left its last line unfinished.
  const printed = [...new Set(plainText(transcript).split('\n').slice(0, -1))].filter(
    ({ length }) => length <= MAX_LINE_LENGTH,
  );
  const lines = printed.slice(0, MAX_LINES).map((line) => lineOf(line, glyphs));
  return (
    findRivalGlyph(lines, glyphs) ?? findOddRow(lines) ?? (showsBoard ? undefined : findOddBoard(transcript))
  );
}

/** A glyph cannot stand in for one of the brief's that is on the board too. What every row holds is a frame. */
function findRivalGlyph(lines: readonly Line[], glyphs: Glyphs | undefined): string | undefined {
  const rows = lines.filter(isPieceRow);
  for (const [glyph, role] of glyphs?.roles ?? []) {
    const usual = GLYPH[role];
    const holding = rows.filter(({ printed }) => printed.includes(usual));
    if (!glyphs?.roles.has(usual) && holding.length > 0 && holding.length < rows.length) {
      return `It draws with both ${quote(glyph)} and ${quote(usual)}, so one of them is a fifth glyph.`;
    }
  }
  return undefined;
}

function isPieceRow({ drawing, isAllDrawing }: Line): boolean {
  return isAllDrawing && PIECE.test(drawing);
}

/** The reader drops a row that is unlike the others, and would make a board of what is left. */
function findOddRow(lines: readonly Line[]): string | undefined {
  const rows = lines.filter(isPieceRow).map(({ drawing }) => drawing);
  if (rows.length === 0) return undefined;
  const empty = emptyGlyphIn(rows);
  const shape = {
    empty,
    cells: mostCommon(rows.map((row) => cellsIn(row, empty))) ?? 0,
    width:
      mostCommon(
        rows.map(({ length }) => length),
        (length) => length,
      ) ?? 0,
    frame: mostCommon(rows.map((row) => othersIn(row, empty).join(''))) ?? '',
  };
  const odd = lines.filter((line) => (empty === undefined ? isOddAmongSpaces : isOddAmongCells)(line, shape));
  const line = odd.find((one) => !one.hasWords && straysIn(one, shape).length > 0) ?? odd.at(0);
  if (!line) return undefined;
  const row = `The row ${quote(line.printed)}`;
  if (line.hasWords) return `${row} has text beside it.`;
  const stray = straysIn(line, shape).at(0);
  if (stray === undefined) return `${row} is not as long as the others.`;
  return `${row} holds ${quote(stray)}, which is none of the brief's four glyphs.`;
}

function findOddBoard(transcript: string): string | undefined {
  const rows = findDrawing(transcript) ?? [];
  const symbols = [...new Set(rows.join(''))].filter((symbol) => symbol !== ' ');
  // A board of the brief's own glyphs was read, and lacks the player.
  if (symbols.every((symbol) => /[PT#.|+-]/.test(symbol))) return undefined;
  return `It draws with ${symbols.map(quote).join(', ')}, and it is not clear what each stands for.`;
}

function isOddAmongCells(line: Line, shape: RowShape): boolean {
  const { empty = '', cells } = shape;
  const [found, read] = [line.head, line.drawing].map((text) => cellsIn(text, empty));
  // After a prompt, the reader takes the last cells of the line.
  const isRead = line.isAllDrawing ? read === cells : read >= cells;
  const strays = straysIn(line, shape);
  const isRow = ANY_PIECE.test(line.head) || (strays.length === 1 && found === cells - 1);
  return !isRead && isRow && line.head.includes(empty) && found >= cells - Math.max(1, cells / 4);
}

function isOddAmongSpaces(line: Line, shape: RowShape): boolean {
  const strays = straysIn(line, shape);
  const hasPiece = ANY_PIECE.test(line.head);
  if (line.hasWords) return hasPiece && strays.length === 0 && line.head.length >= shape.width;
  const isPrompt = /^[>?:]/.test(line.head);
  const isRow = hasPiece || ([...line.head].length === shape.width && strays.length === 1);
  return isRow && !isPrompt && new Set(strays).size === 1 && strays.length <= shape.width / 4;
}

function lineOf(printed: string, glyphs: Glyphs | undefined): Line {
  const usual = printed.replace(/./gu, (glyph) => {
    const role = glyphs?.roles.get(glyph);
    return role === undefined ? glyph : GLYPH[role];
  });
  const { text, joined, lines } = splitBlocks(usual).at(-1) ?? { text: '', joined: '', lines: [] };
  const drawing = lines.at(0) ?? joined;
  const whole = (text + drawing).replace(ROW_NUMBER, '');
  return {
    printed,
    head: whole.replace(WORD, ''),
    hasWords: WORD.test(whole),
    drawing,
    isAllDrawing: text === '',
  };
}

function isCell(character: string, empty: string | undefined): boolean {
  return ANY_PIECE.test(character) || character === empty;
}

function cellsIn(text: string, empty: string | undefined): number {
  return [...text].filter((character) => isCell(character, empty)).length;
}

function othersIn(text: string, empty: string | undefined): string[] {
  return [...text].filter((character) => character !== ' ' && !isCell(character, empty));
}

/** What a line holds beyond cells and the usual frame. */
function straysIn({ head }: Line, { empty, frame }: RowShape): string[] {
  return [...[...frame].reduce((left, part) => left.replace(part, ''), othersIn(head, empty).join(''))];
}

function quote(text: string): string {
  return `"${plainHead(text, MAX_QUOTED)}"`;
}
