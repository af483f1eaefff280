import type { Block } from './blocks';

/** One way in which a program may be drawing its boards. */
export interface Style {
  /** A block's rows, without borders. `P`, `T` and `#` stand at their column, or at a multiple of it. */
  readonly rowsOf: (block: Block) => string[];
  /** The board's width, where empty cells can be seen and counted. */
  readonly cols?: number;
  /** Whether an empty row can be told from a blank line or a border. */
  readonly showsEmptyRows: boolean;
}

export const PIECE = /[PT]/;
const EMPTY = /[.·•_-]/;
const SIDE = /[|│┃║█*[(\uFFFD]/;
const STARTS_WITH_SIDE = new RegExp(`^ *${SIDE.source}`);
const HORIZONTAL = /[-_=+~.─━═]|(?:[*█\uFFFD] ?){2}[*█\uFFFD]/;
/** A run of `#` this long, alone on a line above or below a board, is a rule and not obstacles. */
const HASH_RULE = /^ *#{8,} *$/;
/** The spaces that a prompt may end with, likeliest first. */
const PROMPT_GAPS = [1, 0, 2, 3];

const ONE_CELL_AT_MOST = /^[PT#.]? *$/;

/** In a board of one column, no piece has an empty cell beside it to learn the style from. */
const COLUMN_STYLE: Style = {
  // A full stop that ends a sentence has no space before it, unlike a cell after a prompt.
  rowsOf: ({ joined, lines }) =>
    [/^ +\S *$/.test(joined) ? joined : '', ...lines].map((line) => line.trim()).filter(Boolean),
  cols: 1,
  showsEmptyRows: true,
};

/** The styles that fit a transcript, likeliest first. Only boards drawn with bare spaces leave a choice. */
export function stylesOf(blocks: readonly Block[]): Style[] {
  const samples = blocks.flatMap((block) => block.lines.filter((line) => PIECE.test(line)));
  if (samples.length === 0) return [];
  if (blocks.every(({ lines }) => lines.every((line) => ONE_CELL_AT_MOST.test(line)))) return [COLUMN_STYLE];
  const unframe = hasHashFrame(blocks) ? withoutHashFrame : withoutHashRules;
  const linesOf = (block: Block): string[] => unframe([block.joined, ...block.lines]);

  const empty = emptyGlyphIn(samples);
  const first = blocks.find(hasPlayerLine) ?? blocks.find((block) => block.lines.includes(samples[0]));
  const pieceLines = (block: Block): string[] =>
    linesOf(block).filter((line, index) => index > 0 && PIECE.test(line));
  if (empty !== undefined) {
    return [visibleStyle(empty, blocks.flatMap(pieceLines), linesOf)];
  }
  if (first && pieceLines(first).every((line) => STARTS_WITH_SIDE.test(line))) return [boxedStyle(linesOf)];
  const isJoined = blocks.some((block) => block !== first && /[PT#]/.test(block.joined));
  return [...(isJoined ? PROMPT_GAPS : []), undefined].map((gap) => bareStyle(gap, first, linesOf));
}

/** Undefined if these rows show an empty cell as a space. */
export function emptyGlyphIn(rows: readonly string[]): string | undefined {
  const empties = rows.flatMap((row) => EMPTY.exec(row)?.[0] ?? []);
  return empties.length * 10 >= rows.length ? mostCommon(empties) : undefined;
}

function hasPlayerLine(block: Block): boolean {
  return block.lines.some((line) => line.includes('P'));
}

/** The player starts in column 0, so a `#` to its left, as on the lines around it, is a frame. */
function hasHashFrame(blocks: readonly Block[]): boolean {
  const block = blocks.find(hasPlayerLine);
  if (!block) return false;
  const lines = [block.joined, ...block.lines].map((line) => line.trim());
  const at = lines.findLastIndex((line) => line.includes('P'));
  return [lines[at - 1], lines[at], lines.at(at + 1)].every((line) => line && /^#.*#$/.test(line));
}

function withoutHashFrame(lines: readonly string[]): string[] {
  const isInner = (line = ''): boolean => /^ *#/.test(line) && /# {2}|[^# ]/.test(line.trim());
  return lines.map((line, index) => {
    const [left, right] = [line.indexOf('#'), line.lastIndexOf('#')];
    const isRow =
      /# {2}|[^# ]/.test(line.slice(left, right)) || [-1, 1].every((by) => isInner(lines[index + by]));
    return left < right && isRow ? `|${line.slice(left + 1, right)}|` : '';
  });
}

function withoutHashRules(lines: readonly string[]): string[] {
  const isDrawn = (line = ''): boolean => line.trim() !== '';
  return lines.map((line, index) =>
    HASH_RULE.test(line) && !(isDrawn(lines[index - 1]) && isDrawn(lines[index + 1])) ? '' : line,
  );
}

type LinesOf = (block: Block) => string[];

/** Empty cells have a glyph, so a row is a line with the right number of cells. */
function visibleStyle(empty: string, samples: readonly string[], linesOf: LinesOf): Style {
  const noCell = new RegExp(`[^PT#${empty}]`, 'g');
  const cellsIn = (line: string): string => line.replace(noCell, '');
  const cols = mostCommon(samples.map((line) => cellsIn(line).length)) ?? 0;
  const touching = new RegExp(`[PT#${empty}]{2}`);
  const isSpaced = !samples.some((line) => touching.test(line));
  const isRule = (line: string): boolean =>
    !PIECE.test(line) &&
    (/[+┌└├╔╚╠]/.test(line) || (isSpaced && /(?:--|__|##)[^.·•_#-]*$/.test(line.slice(-12))));
  const rowsOf = (block: Block): string[] =>
    linesOf(block).flatMap((line, index) => {
      const cells = index === 0 ? cellsIn(line).slice(-cols) : cellsIn(line);
      return cells.length === cols && !isRule(line) ? [cells] : [];
    });
  return { rowsOf, cols, showsEmptyRows: !'-_'.includes(empty) };
}

/** Empty cells are spaces, and each row starts with a border or a bracket. */
function boxedStyle(linesOf: LinesOf): Style {
  const rowsOf = (block: Block): string[] =>
    linesOf(block).flatMap((line) => {
      const row = line.slice(line.search(SIDE));
      return SIDE.test(line) && !isHorizontal(row) ? [row] : [];
    });
  return { rowsOf, showsEmptyRows: false };
}

/** Empty cells are spaces and nothing marks the sides. `gap` is undefined if no row shares a prompt's line. */
function bareStyle(gap: number | undefined, first: Block | undefined, linesOf: LinesOf): Style {
  const promptEnd = new RegExp(`^(?:[^PT#]*[^PT# ])? {0,${gap ?? 0}}`);
  const rowsOf = (block: Block): string[] => {
    const [joined, ...lines] = linesOf(block);
    const top = gap === undefined || block === first ? '' : joined.replace(promptEnd, '');
    return [top, ...lines.filter((line) => !isHorizontal(line))];
  };
  return { rowsOf, showsEmptyRows: false };
}

function isHorizontal(line: string): boolean {
  return !/[PT#]/.test(line) && HORIZONTAL.test(line);
}

/** The value with the most votes; of equals, the first. */
export function mostCommon<T>(values: readonly T[], votesOf: (value: T) => number = () => 1): T | undefined {
  const votes = new Map<T, number>();
  for (const value of values) votes.set(value, (votes.get(value) ?? 0) + votesOf(value));
  return [...votes].sort(([, a], [, b]) => b - a).at(0)?.[0];
}
