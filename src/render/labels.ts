import stringWidth from 'string-width';
import { OFF_GRID } from '../engine/grid';
import { type Label, type Layer, layersOf, type Motion, type Tile } from '../engine/scene';
import { INK } from './art';
import { escapeText, TILE_SIDE } from './svg';

const LARGEST_FONT = 22;
/** What a text may take of its tile's width. */
const ROOM = 35;
/** In a monospace font, as shares of its size. */
const LETTER = { width: 0.61, height: 0.7 };

/** Dark letters with a white edge can be read on any tile. */
function tileOf(text: string): Tile {
  const size = Math.min(LARGEST_FONT, Math.floor(ROOM / LETTER.width / stringWidth(text)));
  const place = `x="${TILE_SIDE / 2}" y="${Math.round((TILE_SIDE + size * LETTER.height) / 2)}" text-anchor="middle"`;
  const font = `font-family="monospace" font-weight="bold" font-size="${size}" fill="${INK}"`;
  const halo = 'stroke="#fff" stroke-width="4.5" stroke-linejoin="round" paint-order="stroke"';
  return { svg: `<text ${place} ${font} ${halo}>${escapeText(text)}</text>` };
}

/** Makes a tile of each different text in one picture, so that labels are drawn and animated as pieces are. */
export class LabelTiles {
  /** Those of the labels that it has been given so far. */
  readonly tiles: Record<string, Tile> = {};

  constructor(private readonly cols: number) {}

  layers(labels: readonly Label[] = []): Layer[] {
    const cellsByTile: Record<string, number[]> = {};
    for (const [cell, tile] of this.byCell(labels)) (cellsByTile[tile] ??= []).push(cell);
    return layersOf(this.tiles, cellsByTile);
  }

  /** A label rides on a piece that moves from its old cell to its new one. Any other just leaves, or appears. */
  motions(before: readonly Label[], after: readonly Label[], ofPieces: readonly Motion[]): Motion[] {
    const [old, current] = [this.byCell(before), this.byCell(after)];
    const arrived = new Map([...current].filter(([cell, tile]) => old.get(cell) !== tile));
    const rides = new Map(ofPieces.filter(({ to }) => to !== OFF_GRID).map(({ from, to }) => [from, to]));
    const left = [...old].filter(([cell, tile]) => current.get(cell) !== tile);
    const moved = left.map(([from, tile]) => {
      const ride = rides.get(from) ?? OFF_GRID;
      const to = arrived.get(ride) === tile ? ride : OFF_GRID;
      arrived.delete(to);
      return { tile, from, to };
    });
    return [...moved, ...[...arrived].map(([to, tile]) => ({ tile, from: OFF_GRID, to }))];
  }

  private byCell(labels: readonly Label[]): Map<number, string> {
    return new Map(labels.map(({ row, col, text }) => [row * this.cols + col, this.nameOf(text)]));
  }

  private nameOf(text: string): string {
    const name = `label-${Buffer.from(text).toString('hex')}`;
    this.tiles[name] ??= tileOf(text);
    return name;
  }
}
