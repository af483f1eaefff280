import { OFF_GRID, OFFSETS, type Point, pointOf } from '../../engine/grid';
import { isDirection, type Move } from '../../engine/keys';
import { actionsIn } from '../../engine/line';
import { type Label, type Layer, layersOf, type Motion, type Scene } from '../../engine/scene';
import type { AddedPosition } from './position';
import type { NamedTile, TileSet } from './tiles';

/** Pairing takes quadratic time, so beyond this many changes of one tile, pieces just leave and appear. */
const MAX_PAIRED = 100;

type Placed = Map<NamedTile, Set<number>>;

function place(placed: Placed, tile: NamedTile, cell: number): void {
  placed.set(tile, (placed.get(tile) ?? new Set<number>()).add(cell));
}

function groundOf(tiles: TileSet, glyph: string): NamedTile {
  const tile = tiles.byGlyph.get(glyph);
  return tile?.isGround ? tile : tiles.floor;
}

/** A scene's ground never changes, so ground that differs from the deal's is a piece that covers its cell. */
function piecesOf({ rules: { tiles }, setup, layout }: AddedPosition): Placed {
  const placed: Placed = new Map();
  Array.from(layout.glyphs).forEach((glyph, cell) => {
    const ground = groundOf(tiles, glyph);
    const tile = tiles.byGlyph.get(glyph);
    if (ground !== groundOf(tiles, setup.glyphs[cell])) place(placed, ground, cell);
    if (tile && tile !== ground) place(placed, tile, cell);
  });
  for (const { glyph, cell } of layout.pieces) place(placed, tiles.byGlyph.get(glyph) ?? tiles.floor, cell);
  return placed;
}

function toLayers({ all, art }: TileSet, placed: Placed): Layer[] {
  const cellsOf = (tile: NamedTile): number[] => [...(placed.get(tile) ?? [])].sort((a, b) => a - b);
  return layersOf(art, Object.fromEntries(all.map((tile) => [tile.id, cellsOf(tile)])));
}

export function scene(position: AddedPosition): Scene {
  const { rows, cols, player, figures, setup, layout } = position;
  const { tiles } = position.rules;
  const ground: Placed = new Map();
  Array.from(setup.glyphs).forEach((glyph, cell) => place(ground, groundOf(tiles, glyph), cell));
  const pieces = toLayers(tiles, piecesOf(position));
  return { rows, cols, player, ground: toLayers(tiles, ground), pieces, labels: layout.labels, figures };
}

export function labels({ layout }: AddedPosition): Label[] | undefined {
  return layout.labels;
}

/** Compares the scenes before and after. A piece that left is taken to be the nearest one in line that arrived. */
export function motions(position: AddedPosition, move: Move, next = position.step(move).position): Motion[] {
  const { tiles } = position.rules;
  const [before, after] = [piecesOf(position), piecesOf(next)];
  return tiles.all.flatMap((tile) => {
    const onlyIn = (one: Placed, other: Placed): number[] =>
      [...(one.get(tile) ?? [])].filter((cell) => !other.get(tile)?.has(cell));
    const [left, arrived] = [onlyIn(before, after), new Set(onlyIn(after, before))];
    const canPair = !tile.isGround && arrived.size <= MAX_PAIRED;
    const ways = waysToSlide(position, move, left.length === arrived.size);
    const moved = left.map((from) => {
      const reach = canPair ? [...arrived] : [];
      const to =
        tile === tiles.player ? (reach.at(0) ?? OFF_GRID) : nearest(from, reach, ways, position.cols);
      arrived.delete(to);
      return { tile: tile.id, from, to };
    });
    return [...moved, ...[...arrived].map((to) => ({ tile: tile.id, from: OFF_GRID, to }))];
  });
}

/**
 * With no player, pieces are often placed, merged or turned over, and must not seem to slide. So they go only
 * the way of a direction key. On any other move, they slide only if as many arrive as leave.
 */
function waysToSlide({ player }: AddedPosition, move: Move, isCountKept: boolean): Point[] {
  if (player !== OFF_GRID) return Object.values(OFFSETS);
  const [action] = actionsIn(move);
  if (isDirection(action)) return [OFFSETS[action]];
  return isCountKept ? Object.values(OFFSETS) : [];
}

/** The nearest of `cells` that lies one of the `ways` from `from`, or OFF_GRID. */
function nearest(from: number, cells: readonly number[], ways: readonly Point[], cols: number): number {
  const start = pointOf(from, cols);
  const inLine = cells
    .map((cell) => ({ cell, ...pointOf(cell, cols) }))
    .map(({ cell, row, col }) => ({ cell, down: row - start.row, right: col - start.col }))
    .filter(({ down, right }) =>
      ways.some(({ row, col }) => Math.sign(down) === row && Math.sign(right) === col),
    );
  return (
    inLine.sort((a, b) => Math.abs(a.down + a.right) - Math.abs(b.down + b.right)).at(0)?.cell ?? OFF_GRID
  );
}
