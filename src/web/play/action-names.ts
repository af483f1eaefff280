// What a game's own actions stand for on the board, read from their text. docs/students/pages.md has the convention.
// One position can mislead, so each reading must fit `seen`: every action that the game has offered so far.

import type { Direction, WatchedGame } from '../api/types.js';

type Board = Pick<WatchedGame, 'rows' | 'cols' | 'board' | 'labels' | 'actions'>;

/** An action that a click on any of its cells can make. */
export interface CellAction {
  readonly action: string;
  /** The words before those that name the cells, such as `flag`. */
  readonly verb: string;
  readonly cells: readonly number[];
}

export const DIRECTIONS: readonly Direction[] = ['w', 'a', 's', 'd'];
export const DIRECTION_NAMES = { w: 'up', a: 'left', s: 'down', d: 'right' } as const;

const ROW_AND_COLUMN = /^((?:\S+ +)*?)(\d+) +(\d+)(?: |$)/;
const ONE_NUMBER = /^(\D+ )?(\d+)$/;

export function directionOf(action: string): Direction | undefined {
  return DIRECTIONS.find((key) => action === key || action.toLowerCase() === DIRECTION_NAMES[key]);
}

/**
 * The action of each arrow, in the order of `DIRECTIONS`. A game spells them as letters or as words, so that `down`
 * beside `w`, `a`, `s` and `d` is another action. A lone `s` for "shoot", or the letters of pieces, give no arrows.
 */
export function arrowsOf({ board }: Board, seen: readonly string[]): string[] {
  const letters = seen.filter((action) => action === directionOf(action));
  const words = seen.filter((action) => action.length > 1 && directionOf(action));
  const steering = words.length > letters.length ? words : letters;
  const isGlyph = (letter: string): boolean => board.some((row) => row.includes(letter));
  if (steering === letters && letters.every(isGlyph)) return [];

  const found = DIRECTIONS.map((key) => steering.find((action) => directionOf(action) === key));
  const [up, left, down, right] = found;
  if (steering.length < seen.length && !((up ?? down) && (left ?? right))) return [];
  // One that has not been offered yet may be legal once the moves before it have been played.
  return DIRECTIONS.map((key, index) => found[index] ?? (steering === words ? DIRECTION_NAMES[key] : key));
}

export function cellActions(game: Board, seen: readonly string[]): CellAction[] {
  const arrows = arrowsOf(game, seen);
  const actions = game.actions.filter((action) => !arrows.includes(action));
  const others = actions.filter((action) => !ROW_AND_COLUMN.test(action));
  const names = cellsByName(game);
  const columns = byColumn(game, seen, names);
  const rest = columns.length > 0 ? others.filter((action) => !ONE_NUMBER.test(action)) : others;
  return [...byRowAndColumn(game, seen), ...columns, ...byName(rest, names)];
}

function matches(actions: readonly string[], pattern: RegExp): RegExpExecArray[] {
  return actions.map((action) => pattern.exec(action)).filter((match) => match !== null);
}

/** Counted from 0, or from 1 if only that fits the board. */
function byRowAndColumn({ rows, cols, actions }: Board, seen: readonly string[]): CellAction[] {
  const pairs = matches(seen, ROW_AND_COLUMN);
  const fits = (first: number, text: string, length: number): boolean =>
    Number(text) >= first && Number(text) < first + length;
  const first = [0, 1].find((first) =>
    pairs.every(([, , row, col]) => fits(first, row, rows) && fits(first, col, cols)),
  );
  if (first === undefined) return [];
  return matches(actions, ROW_AND_COLUMN).map(({ input, 1: verb, 2: row, 3: col }) => ({
    action: input,
    verb: verb.trim(),
    cells: [(Number(row) - first) * cols + Number(col) - first],
  }));
}

/** Only if the numbers are exactly the columns'. With two verbs, such as `north 3` and `east 3`, some may be rows. */
function byColumn(
  { rows, cols, actions }: Board,
  seen: readonly string[],
  names: Map<string, number[]>,
): CellAction[] {
  const numbered = matches(seen, ONE_NUMBER);
  const numbers = numbered.map(([, , text]) => Number(text)).sort((a, b) => a - b);
  const [first] = numbers;
  const isOneVerb = numbered.every(([, verb]) => verb === numbered[0][1]);
  if (numbers.length !== cols || first > 1 || !isOneVerb) return [];
  if (numbers.some((number, col) => number !== first + col)) return [];

  const named = numbers.map((number) => names.get(String(number)) ?? []);
  const areHeadings = named.every((cells, col) => cells.some((cell) => cell % cols === col));
  if (named.every((cells) => cells.length > 0) && !areHeadings) return [];
  return matches(actions, ONE_NUMBER).map(({ input, 1: verb = '', 2: number }) => ({
    action: input,
    verb: verb.trim(),
    cells: Array.from({ length: rows }, (_, row) => row * cols + Number(number) - first),
  }));
}

/** The cells of each label, and of each glyph that is not also a label. */
function cellsByName({ cols, board, labels = [] }: Board): Map<string, number[]> {
  const group = (named: (readonly [string, number])[]): Map<string, number[]> => {
    const groups = new Map(named.map(([name]): [string, number[]] => [name, []]));
    for (const [name, cell] of named) groups.get(name)?.push(cell);
    return groups;
  };
  return new Map([
    ...group(Array.from(board.join(''), (glyph, cell) => [glyph, cell])),
    ...group(labels.map(({ row, col, text }) => [text, row * cols + col])),
  ]);
}

/** Numbers are one sort of word, capitals another and small letters a third. Any other word is a sort of its own. */
function sortOf(word: string): string {
  return word
    .replace(/^\d+$/, '0')
    .replace(/^[A-Z]$/, 'A')
    .replace(/^[a-z]$/, 'a');
}

/** A word names cells only if all of its sort do, so that `e` for "eat" is not taken for an enemy's glyph. */
function byName(actions: readonly string[], names: Map<string, number[]>): CellAction[] {
  const wordsOf = (action: string): string[] => action.split(/ +/);
  const unnamed = new Set(
    actions
      .flatMap(wordsOf)
      .filter((word) => !names.has(word))
      .map(sortOf),
  );
  return actions.flatMap((action) => {
    const words = wordsOf(action);
    const at = words.findIndex((word) => !unnamed.has(sortOf(word)));
    return at < 0 ? [] : [{ action, verb: words.slice(0, at).join(' '), cells: names.get(words[at]) ?? [] }];
  });
}
