import { cellsOf } from '../../../../engine/grid';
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
  // Copies of the final board, with not a word between, are hard to tell apart and need not be.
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
