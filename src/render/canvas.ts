import { pointOf } from '../engine/grid';
import { GROUND, Tile, tileDefinition } from '../games/boxed-in/tiles';

/** Above this many copies a tile is painted as a pattern, whose cost does not grow with their number. */
const MAX_COPIES = 100;

/** Collects a drawing whose unit is one cell, and defines only the tiles that it uses. */
export class Canvas {
  private readonly definitions = new Set<string>();
  private readonly layers: string[] = [];

  constructor(private readonly cols: number) {}

  add(markup: string): void {
    this.layers.push(markup);
  }

  /** A reference to `tile`, for the caller to place. */
  use(tile: Tile): string {
    this.definitions.add(tileDefinition(tile));
    return `<use href="#${tile}"/>`;
  }

  /** Covers whole cells. The plain colour below hides the seams that viewers leave in a scaled pattern. */
  pave(tile: keyof typeof GROUND, cells: readonly number[]): void {
    if (cells.length === 0) return;
    this.definitions.add(`<path id="${tile}-area" d="${this.outline(cells)}"/>`);
    for (const fill of [GROUND[tile], this.pattern(tile)]) {
      this.add(`<use href="#${tile}-area" fill="${fill}"/>`);
    }
  }

  /** Puts a tile on each of `cells`. */
  stamp(tile: Tile, cells: readonly number[]): void {
    if (cells.length > MAX_COPIES) {
      this.add(`<path d="${this.outline(cells)}" fill="${this.pattern(tile)}"/>`);
      return;
    }
    for (const cell of cells) this.add(`<g transform="translate(${this.place(cell)})">${this.use(tile)}</g>`);
  }

  /** Darkens the top edge of each of `cells`. */
  shade(cells: readonly number[]): void {
    if (cells.length > 0) this.add(`<path d="${this.outline(cells, 0.12)}" fill-opacity=".16"/>`);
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

  private pattern(tile: Tile): string {
    this.definitions.add(
      `<pattern id="${tile}-fill" width="1" height="1" patternUnits="userSpaceOnUse">${this.use(tile)}</pattern>`,
    );
    return `url(#${tile}-fill)`;
  }

  /** Path data with one rectangle for each run of cells in a row. */
  private outline(cells: readonly number[], height = 1): string {
    const sorted = Int32Array.from(cells).sort();
    let path = '';
    let first = 0;
    sorted.forEach((cell, index) => {
      if (sorted[index + 1] === cell + 1 && (cell + 1) % this.cols !== 0) return;
      const length = index + 1 - first;
      path += `M${this.place(sorted[first])}h${length}v${height}h-${length}z`;
      first = index + 1;
    });
    return path;
  }
}
