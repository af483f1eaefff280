import { pointOf } from '../engine/grid';
import type { Layer, Tiles } from '../engine/scene';
import { TILE_SIDE } from './svg';

/** Above this many copies a tile is painted as a pattern, whose cost does not grow with their number. */
const MAX_COPIES = 100;

/** Collects a drawing whose unit is one cell, and defines only the tiles that it uses. */
export class Canvas {
  private readonly definitions = new Set<string>();
  private readonly layers: string[] = [];

  constructor(
    private readonly tiles: Tiles,
    private readonly cols: number,
  ) {}

  add(markup: string): void {
    this.layers.push(markup);
  }

  /** A reference to `tile`, for the caller to place. */
  use(tile: string): string {
    this.definitions.add(`<g id="${tile}" transform="scale(${1 / TILE_SIDE})">${this.tiles[tile].svg}</g>`);
    return `<use href="#${tile}"/>`;
  }

  draw(layers: readonly Pick<Layer, 'tile' | 'cells'>[]): void {
    for (const { tile, cells } of layers) {
      const { background } = this.tiles[tile];
      if (background === undefined) this.stamp(tile, cells);
      else this.fill(tile, background, cells);
    }
  }

  /** The coordinates of a cell's top left corner. */
  place(cell: number): string {
    const { row, col } = pointOf(cell, this.cols);
    return `${col} ${row}`;
  }

  markup(cellPixels: number, left = 0): string {
    const definitions = [...this.definitions].join('');
    return `<defs>${definitions}</defs><g transform="translate(${left}) scale(${cellPixels})">${this.layers.join('')}</g>`;
  }

  /** Covers whole cells. The plain colour below hides the seams that viewers leave in a scaled pattern. */
  private fill(tile: string, background: string, cells: readonly number[]): void {
    // One tile may fill two layers, as ground and as a piece.
    const id = `area-${this.layers.length}`;
    this.definitions.add(`<path id="${id}" d="${this.outline(cells)}"/>`);
    for (const fill of [background, this.pattern(tile)]) this.add(`<use href="#${id}" fill="${fill}"/>`);
  }

  /** Puts a tile on each of `cells`. */
  private stamp(tile: string, cells: readonly number[]): void {
    if (cells.length > MAX_COPIES) {
      this.add(`<path d="${this.outline(cells)}" fill="${this.pattern(tile)}"/>`);
      return;
    }
    for (const cell of cells) this.add(`<g transform="translate(${this.place(cell)})">${this.use(tile)}</g>`);
  }

  private pattern(tile: string): string {
    this.definitions.add(
      `<pattern id="${tile}-fill" width="1" height="1" patternUnits="userSpaceOnUse">${this.use(tile)}</pattern>`,
    );
    return `url(#${tile}-fill)`;
  }

  /** Path data with one rectangle for each run of cells in a row. */
  private outline(cells: readonly number[]): string {
    const sorted = Int32Array.from(cells).sort();
    let path = '';
    let first = 0;
    sorted.forEach((cell, index) => {
      if (sorted[index + 1] === cell + 1 && (cell + 1) % this.cols !== 0) return;
      const length = index + 1 - first;
      path += `M${this.place(sorted[first])}h${length}v1h-${length}z`;
      first = index + 1;
    });
    return path;
  }
}
