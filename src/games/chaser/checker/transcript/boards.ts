import { cellsOf, type Size } from '../../../../engine/grid';
import { GLYPH } from '../../rules/turn';
import type { Block } from './blocks';
import { mostCommon, PIECE, type Style } from './styles';

/** The rows of one board as drawn. All of a game's pictures have the same height. */
export interface Picture {
  /** The place of its block in the transcript. */
  readonly block: number;
  readonly rows: readonly string[];
}

interface Drawing extends Picture {
  readonly players: number;
}

/** How far messages and blank lines may push a board from its usual place in a block. */
const SHIFTS = [0, -1, 1, -2, 2, -3, 3];
/** The final board may be shown twice. */
const LAST_BOARDS = 2;

/**
 * Cuts up to `most` boards out of the blocks. There are more ways to cut where blank lines after the
 * final board could be its own empty rows, and no obstacle tells.
 * A borderless game with no obstacles can be misread if its last board is printed twice with no text between.
 */
export function* cutPictures(blocks: readonly Block[], style: Style, most: number): Generator<Picture[]> {
  const drawings = drawingsIn(blocks, style);
  const height = usualHeight(drawings);
  const whole = drawings.filter(({ rows }) => rows.length >= (style.showsEmptyRows ? height : height / 2));
  const start = whole.findIndex(({ players }) => players > 0);
  if (start < 0) return;

  const model = whole.find(({ rows, players }) => players === 1 && rows.length === height) ?? whole[start];
  const ground = model.rows.slice(-height).map(obstaclesIn);
  const used = whole.slice(start, start + most);
  // Only one board is cut from the last drawing: copies with no text between them cannot be told apart.
  const mostIn = (at: number): number =>
    at > 0 && at === used.length - 1 && !style.showsEmptyRows ? 1 : most;
  let pictures = used.flatMap((drawing, at) => cut(drawing, ground, mostIn(at))).slice(0, most);
  yield pictures;

  if (style.showsEmptyRows || ground.join('') !== '' || pictures.length !== used.length) return;
  for (const { rows, block } of used.slice(-LAST_BOARDS).reverse()) {
    if (rows.length === height) continue;
    pictures = pictures.map((one) =>
      one.block === block ? { block, rows: windowOf(rows, 0, height) } : one,
    );
    yield pictures;
  }
}

function drawingsIn(blocks: readonly Block[], style: Style): Drawing[] {
  return blocks.flatMap((block, index) => {
    if (!PIECE.test(block.joined) && !block.lines.some((line) => PIECE.test(line))) return [];
    const rows = style.rowsOf(block);
    const cells = rows.join('');
    return PIECE.test(cells) ? [{ block: index, rows, players: cellsOf(cells, 'P').length }] : [];
  });
}

function usualHeight(drawings: readonly Drawing[]): number {
  const heights = drawings.filter(({ players }) => players === 1).map(({ rows }) => rows.length);
  const crowded = drawings.find(({ players }) => players > 1);
  const share = crowded ? Math.round(crowded.rows.length / crowded.players) : 1;
  return mostCommon(heights, (height) => height) ?? Math.max(share, 1);
}

function obstaclesIn(row: string): string {
  return row.slice(0, row.lastIndexOf('#') + 1).replace(/[^#]/g, ' ');
}

function windowOf(rows: readonly string[], top: number, height: number): string[] {
  return Array.from({ length: height }, (_, row) => rows[top + row] ?? '');
}

/** A block holds several boards where no text stands between them. Obstacles show where each one lies. */
function cut({ block, rows, players }: Drawing, ground: readonly string[], most: number): Picture[] {
  const height = ground.length;
  const count = Math.max(1, Math.min(players, Math.round(rows.length / height)));
  const fits = (top: number): boolean =>
    ground.every((line, row) => line === obstaclesIn(rows[top + row] ?? ''));
  return Array.from({ length: Math.min(count, most) }, (_, index) => {
    const usual = Math.round(((index + 1) * rows.length) / count) - height;
    const shift = SHIFTS.find((by) => fits(usual + by)) ?? 0;
    return { block, rows: windowOf(rows, usual + shift, height) };
  });
}

/** What a program drew, right or wrong. Cells are listed in reading order. */
export interface Board {
  readonly players: readonly number[];
  readonly targets: readonly number[];
  readonly obstacles: readonly number[];
}

/**
 * Where empty cells cannot be seen, the size is that of the area in which anything ever stood. The
 * player of a right program never leaves that area, so its edge serves as the board's.
 */
export interface Extent extends Size {
  /** The largest that the whole board can be. */
  readonly most: Size;
  readonly isExact: boolean;
}

/** Evenly spaced places along a line. */
interface Axis {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

export function boardsOf(pictures: readonly Picture[], style: Style): { extent: Extent; boards: Board[] } {
  const height = pictures[0].rows.length;
  const usedRows = new Set<number>();
  const usedCols = new Set<number>();
  for (const { rows } of pictures) {
    rows.forEach((line, row) => {
      for (const col of cellsOf(line, 'PT#')) {
        usedRows.add(row);
        usedCols.add(col);
      }
    });
  }
  const down = style.showsEmptyRows ? wholeAxis(height) : axisThrough(usedRows, style.cols === undefined);
  const across = style.cols === undefined ? axisThrough(usedCols, true) : wholeAxis(style.cols);
  const most = { rows: height, cols: style.cols ?? Infinity };
  const isExact = most.rows === down.count && most.cols === across.count;
  return {
    extent: { rows: down.count, cols: across.count, most, isExact },
    boards: pictures.map((picture) => boardOf(picture, down, across)),
  };
}

function wholeAxis(count: number): Axis {
  return { first: 0, step: 1, count };
}

function axisThrough(used: ReadonlySet<number>, mayBeSpaced: boolean): Axis {
  const places = [...used].sort((a, b) => a - b);
  const first = places.at(0) ?? 0;
  const step = (mayBeSpaced && places.reduce((common, place) => gcd(common, place - first), 0)) || 1;
  return { first, step, count: ((places.at(-1) ?? 0) - first) / step + 1 };
}

function boardOf({ rows }: Picture, down: Axis, across: Axis): Board {
  const find = (glyph: string): number[] => {
    const cells: number[] = [];
    rows.forEach((line, row) => {
      const rowStart = ((row - down.first) / down.step) * across.count;
      for (let at = line.indexOf(glyph); at >= 0; at = line.indexOf(glyph, at + 1)) {
        cells.push(rowStart + (at - across.first) / across.step);
      }
    });
    return cells;
  };
  return { players: find(GLYPH.player), targets: find(GLYPH.target), obstacles: find(GLYPH.obstacle) };
}

export function sameCells(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((cell, index) => cell === b[index]);
}

export function sameBoard(a: Board, b: Board): boolean {
  return (
    sameCells(a.players, b.players) && sameCells(a.targets, b.targets) && sameCells(a.obstacles, b.obstacles)
  );
}

export function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
