import type { Move } from './keys';
import type { Position } from './position';

/** The art for one cell. */
export interface Tile {
  /** SVG elements, drawn on a square of 40 × 40. */
  readonly svg: string;
  /** Only for a tile that covers its whole cell: its main colour. */
  readonly background?: string;
}

/** A game's tiles, from the bottom layer to the top. Their names are ids in pages, so no two games share one. */
export type Tiles = Readonly<Record<string, Tile>>;

/** Every cell that shows one tile. */
export interface Layer {
  /** The tile's name. */
  tile: string;
  /**
   * Numbered from 0 in reading order.
   * @isInt
   */
  cells: number[];
  /** Whether the tile covers its whole cell. */
  fills: boolean;
}

/** A number to show beside the board. */
export interface Figure {
  /** What it counts, such as "Energy". */
  label: string;
  /** Its value, ready to show. */
  value: string;
}

/** A short text on a cell, such as the number of a tile. */
export interface Label {
  /**
   * Rows from the top.
   * @isInt
   */
  row: number;
  /**
   * Columns from the left.
   * @isInt
   */
  col: number;
  /** Up to 6 characters. */
  text: string;
}

/** All that is needed to draw a position, whatever the game. */
export interface Scene {
  /**
   * The board's height.
   * @isInt
   */
  rows: number;
  /**
   * The board's width.
   * @isInt
   */
  cols: number;
  /**
   * The player's cell, or -1 in a game that has no such piece.
   * @isInt
   */
  player: number;
  /** What never changes, bottom layer first. */
  ground: Layer[];
  /** What can move, appear or leave. It is drawn over the ground, bottom layer first. */
  pieces: Layer[];
  /** Only in a game that has them. They are drawn over the pieces. */
  labels?: Label[];
  /** What to show beside the board. */
  figures: Figure[];
}

/** A piece goes from one cell to another. OFF_GRID stands for one that appears, or leaves. */
export interface Motion {
  readonly tile: string;
  readonly from: number;
  readonly to: number;
  /** The tile that it shows on arrival, if that is another. */
  readonly becomes?: string;
}

/** How a game looks. */
export interface GameView<P extends Position = Position> {
  readonly tiles: Tiles;
  scene(position: P): Scene;
  /** The scene's labels, without the cost of the rest. Only a game that may have some needs it. */
  labels?(position: P): Label[] | undefined;
  /**
   * How the pieces move on `move`, in an order in which no two with one tile ever share a cell.
   * A caller that has the position `after` it passes that, so that the move is not played twice.
   */
  motions(position: P, move: Move, after?: P): Motion[];
}

/** A layer for each tile that is somewhere, in the order given. */
export function layersOf(tiles: Tiles, cellsByTile: Readonly<Record<string, number[]>>): Layer[] {
  return Object.entries(cellsByTile)
    .filter(([, cells]) => cells.length > 0)
    .map(([tile, cells]) => ({ tile, cells, fills: tiles[tile].background !== undefined }));
}
