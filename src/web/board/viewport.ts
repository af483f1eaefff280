import type { Point, Scene } from '../api/types.js';

const LARGEST_CELL_PIXELS = 72;
/** A board whose cells are smaller than this can be zoomed. */
const SMALL_CELL_PIXELS = 20;
const ZOOMED_CELL_PIXELS = 28;
const MAX_ZOOMED_CELLS = 21;

type Size = Pick<Scene, 'rows' | 'cols'>;

/** Where a window of `length` cells starts, with `middle` as near its middle as the edges allow. */
function startOf(middle: number, length: number, total: number): number {
  return Math.max(0, Math.min(total - length, middle - Math.floor(length / 2)));
}

/** The part of a board that is on show: all of it, or a zoomed window that can be moved. */
export class Viewport {
  isZoomed = false;
  /** The pixels that there are for the board. */
  space = { width: 0, height: 0 };
  private board: Size = { rows: 1, cols: 1 };
  private middle: Point = { row: 0, col: 0 };

  get canZoom(): boolean {
    return this.space.width > 0 && this.cellPixels(this.board) < SMALL_CELL_PIXELS;
  }

  /** Whether some of the board is out of sight. */
  get isPartial(): boolean {
    return this.isZoomed && this.canZoom;
  }

  /** Without a cell, it stays where it is. */
  centreOn(cell: Point | undefined, board: Size): void {
    this.middle = cell ?? this.middle;
    this.board = board;
  }

  /** Moves the board along with a pointer. */
  drag(xPixels: number, yPixels: number): void {
    const { left, top, rows, cols } = this.window;
    const pixels = this.cellPixels({ rows, cols });
    this.middle = {
      row: top + Math.floor(rows / 2) - yPixels / pixels,
      col: left + Math.floor(cols / 2) - xPixels / pixels,
    };
  }

  applyTo(picture: SVGSVGElement): void {
    const { left, top, rows, cols } = this.window;
    const pixels = this.cellPixels({ rows, cols });
    picture.setAttribute('viewBox', `${left} ${top} ${cols} ${rows}`);
    picture.style.width = `${pixels * cols}px`;
    picture.style.height = `${pixels * rows}px`;
  }

  private get window(): Size & { left: number; top: number } {
    const { board, middle, space } = this;
    const fitting = (cells: number, pixels: number): number =>
      this.isPartial ? Math.min(cells, MAX_ZOOMED_CELLS, Math.floor(pixels / ZOOMED_CELL_PIXELS)) : cells;
    const [rows, cols] = [fitting(board.rows, space.height), fitting(board.cols, space.width)];
    return {
      rows,
      cols,
      top: startOf(middle.row, rows, board.rows),
      left: startOf(middle.col, cols, board.cols),
    };
  }

  private cellPixels({ rows, cols }: Size): number {
    return Math.min(LARGEST_CELL_PIXELS, this.space.width / cols, this.space.height / rows);
  }
}
