import { withEnergyOnItsLine } from './energy-line';

/** A line of text, and the lines after it that could belong to a drawing. */
export interface Block {
  readonly text: string;
  /** The end of the text's line, which is a board's first line where a prompt has no newline. */
  readonly joined: string;
  /** Without their row numbers. */
  readonly lines: string[];
}

const ESC = '\x1b';
/**
 * `system("clear")` writes at once, while the program's own output is buffered. So these codes can
 * land anywhere: within a row, another code or even a character, whose halves then read as U+FFFD.
 */
const CLEAR_SCREEN = new RegExp(
  `\\uFFFD?(?:${ESC}\\[(?:[0-3]?J|(?:[01]?;[01]?)?[Hf])|${ESC}c|\\f)+(\\uFFFD)?\\uFFFD?`,
  'g',
);
const GO_TO_ROW = new RegExp(`${ESC}\\[[\\d;]{1,12}[Hf]`, 'g');
/** Node's `stripVTControlCharacters` would leave part of a window title, and take the `P` after a saved cursor. */
const OTHER_CODES = new RegExp(
  `${ESC}(?:\\[[0-?]{0,64}[ -/]?[@-~]|\\][^\\p{Cc}]{0,256}|[()].|[78=>\\\\])|[^\\P{Cc}\\n\\t]|\\uFEFF`,
  'gu',
);
/** U+FFFD is what a border drawn in a DOS code page is read as. */
const DRAWING = new Set(' PT#.·•-_|+=*~[]()\uFFFD');
const ROW_NUMBER = /^[ |│║[(]*(?:r(?:ow)? *)?\d{1,3} ?:?$/i;
const MAX_ROW_NUMBER_LENGTH = 40;

export function plainText(transcript: string): string {
  return transcript
    .replace(CLEAR_SCREEN, '$1')
    .replace(/\r+\n?/g, '\n')
    .replace(GO_TO_ROW, '\n')
    .replace(OTHER_CODES, '')
    .replace(/[\t\u00A0]/g, ' ')
    .replace(/\uFE0F/g, '');
}

function isDrawing(character: string): boolean {
  return DRAWING.has(character) || (character >= '─' && character <= '▟');
}

/** Drops a row number that is repeated on the right. */
function withoutRightNumber(line: string): string {
  const number = /^ {0,8}(\d{1,3})\D/.exec(line)?.[1];
  if (number === undefined) return line;
  const trimmed = line.trimEnd();
  const rest = trimmed.slice(0, -number.length);
  return trimmed.endsWith(number) && rest.trim() !== '' ? rest : line;
}

export function splitBlocks(transcript: string): Block[] {
  const blocks: Block[] = [{ text: '', joined: '', lines: [] }];
  for (const line of withEnergyOnItsLine(plainText(transcript)).split('\n').map(withoutRightNumber)) {
    let start = line.length;
    while (start > 0 && isDrawing(line[start - 1])) start--;
    const text = line.slice(0, start);
    const drawing = line.slice(start);
    if (start === 0 || (start < MAX_ROW_NUMBER_LENGTH && ROW_NUMBER.test(text))) {
      blocks[blocks.length - 1].lines.push(drawing);
    } else blocks.push({ text, joined: drawing, lines: [] });
  }
  return blocks;
}
