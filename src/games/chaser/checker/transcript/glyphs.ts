import { GLYPH } from '../../rules/turn';
import type { ChaserRunSettings } from '../run';
import { plainText } from './blocks';
import { energiesIn } from './energy-line';

export type Role = keyof typeof GLYPH;

/** How a program draws, if not with the brief's glyphs. */
export interface Glyphs {
  /** The glyphs that are not the brief's, and what each stands for. */
  readonly roles: ReadonlyMap<string, Role>;
  /** Every character that its rows hold. */
  readonly alphabet: ReadonlySet<string>;
  readonly isNumbered: boolean;
  /** The characters in a row, without the spaces at its ends. */
  readonly width: number;
}

const USUAL_EMPTY = new Set('.·•-_');
const USUAL = new Set([...USUAL_EMPTY, ...Object.values(GLYPH)]);
const ROW_NUMBER = /^ *\d{1,3}(?: *[:|]| )/;
const LINES_READ = 200;
const LEAST_ROWS = 4;
/** Four kinds of cell, and what stands between and around them. */
const MAX_KINDS = 7;

/** Works out from the first board what each glyph stands for. Undefined if they are the brief's, or there is no board. */
export function findGlyphs(transcript: string, settings: ChaserRunSettings = {}): Glyphs | undefined {
  const lines = firstLines(transcript);
  const showsEnergy = energiesIn(lines.join('\n')).length > 0;
  for (const drawing of drawingsIn(lines)) {
    const isNumbered = hasRowNumbers(drawing);
    const rows = withoutRules(isNumbered ? drawing.filter((row) => ROW_NUMBER.test(row)) : drawing).map(
      (row) => [...(isNumbered ? row.replace(ROW_NUMBER, '') : row)],
    );
    const roles = rows.length >= LEAST_ROWS ? rolesIn(rows, settings) : undefined;
    if (!roles) continue;
    const others = [...roles].filter(([glyph, role]) =>
      role === 'empty' ? !USUAL_EMPTY.has(glyph) : glyph !== GLYPH[role],
    );
    if (others.length === 0) return undefined;
    // A banner in capitals can look like a board, but has no energy with it.
    if (!showsEnergy && roles.size - others.length < 2) continue;
    const width = Math.max(...rows.map((row) => [...row.join('').trim()].length));
    return { roles: new Map(others), alphabet: new Set([' ', ...USUAL, ...rows.flat()]), isNumbered, width };
  }
  return undefined;
}

/** The first lines that could be a board, whatever their glyphs. A message that is repeated could not. */
export function findDrawing(transcript: string): string[] | undefined {
  return [...drawingsIn(firstLines(transcript))].find((rows) => new Set(rows).size >= LEAST_ROWS);
}

function firstLines(transcript: string): string[] {
  return plainText(transcript.slice(0, 100_000)).split('\n', LINES_READ);
}

/** Runs of lines of one length and few kinds of character. */
function* drawingsIn(lines: readonly string[]): Generator<string[]> {
  const widthOf = (line: string): number => {
    const cells = [...line.replace(ROW_NUMBER, (number) => ' '.repeat(number.length))];
    return new Set(cells).size <= MAX_KINDS + 1 ? cells.length : 0;
  };
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const width = widthOf(lines[start]);
    while (end < lines.length && widthOf(lines[end]) === width) end++;
    if (width >= LEAST_ROWS && end - start >= LEAST_ROWS) yield lines.slice(start, end);
  }
}

function hasRowNumbers(rows: readonly string[]): boolean {
  const numbers = new Set(rows.flatMap((row) => ROW_NUMBER.exec(row)?.[0].trim() ?? []));
  return numbers.size > LEAST_ROWS;
}

/** A rule shares no cell with the rows, or is drawn the same above and below them. */
function withoutRules(rows: readonly string[]): string[] {
  const isFramed = rows[0] === rows.at(-1);
  return rows.filter(
    (row) => !(isFramed && row === rows[0]) && !/[─━═]{2}|={3}|\+-|^ *(?:[a-z]{3}.*:|-{8,} *$)/i.test(row),
  );
}

/** Undefined unless the rows hold one player, and nothing that has no role. */
function rolesIn(rows: readonly string[][], settings: ChaserRunSettings): Map<string, Role> | undefined {
  const countIn = (cells: readonly string[], glyph: string): number =>
    cells.filter((cell) => cell === glyph).length;
  const all = rows.flat();
  const kinds = [...new Set(all)].filter((glyph) => glyph !== ' ');
  if (kinds.length > MAX_KINDS) return undefined;
  // What every row has in the same places is a border, or stands between cells.
  const places = (row: readonly string[], glyph: string): string =>
    row.map((cell) => Number(cell === glyph)).join('');
  const left = kinds
    .filter((glyph) => rows.some((row) => places(row, glyph) !== places(rows[0], glyph)))
    .sort((a, b) => countIn(all, b) - countIn(all, a));

  const roles = new Map<string, Role>();
  const assign = (role: Role, glyph: string | undefined): boolean => {
    if (glyph === undefined) return false;
    roles.set(glyph, role);
    left.splice(left.indexOf(glyph), 1);
    return true;
  };
  const usual = (role: Role): string | undefined => left.find((glyph) => glyph === GLYPH[role]);
  // Where empty cells have a glyph, every row has as many characters that are not spaces.
  const hasNoGaps = rows.every((row) => countIn(row, ' ') === countIn(rows[0], ' '));
  const isFilled =
    (left.length > 3 && hasNoGaps) ||
    (left.length > 0 && !'PT#'.includes(left[0]) && countIn(all, left[0]) > all.length / 4);
  if (isFilled) assign('empty', left[0]);
  const column = (glyph: string): number => Math.max(...rows.map((row) => row.indexOf(glyph)));
  const single = left.filter((glyph) => countIn(all, glyph) === 1 && !'T#'.includes(glyph));
  if (!assign('player', usual('player') ?? single.sort((a, b) => column(a) - column(b)).at(0))) {
    return undefined;
  }

  const hasObstacles = assign('obstacle', usual('obstacle'));
  // Without counts to go by, there are more obstacles than targets.
  const asMany = left.filter((glyph) => countIn(all, glyph) === settings.targets);
  if (!assign('target', usual('target') ?? asMany.at(-1) ?? left.at(-1))) return undefined;
  if (!hasObstacles) assign('obstacle', left.at(0));
  return left.length === 0 ? roles : undefined;
}

/** The transcript as it would be with the brief's glyphs. Only rows change, and a row may follow a prompt. */
export function withUsualGlyphs(transcript: string, glyphs: Glyphs | undefined): string {
  if (!glyphs) return transcript;
  const { roles, alphabet, isNumbered, width } = glyphs;
  const usual = (glyph: string): string => {
    const role = roles.get(glyph);
    return role === undefined ? glyph : GLYPH[role];
  };
  return plainText(transcript).replace(/.+/g, (line) => {
    const number = (isNumbered ? ROW_NUMBER.exec(line)?.[0] : undefined) ?? '';
    const cells = [...line.slice(number.length)];
    const start = cells.findLastIndex((cell) => !alphabet.has(cell)) + 1;
    const isRow = start === 0 ? !/^ *\d{1,3} *$/.test(line) : cells.length - start >= width;
    return isRow ? number + cells.map((cell, at) => (at < start ? cell : usual(cell))).join('') : line;
  });
}
