import type { Direction, Point, Scene } from '../api/types.js';
import { stat } from '../ui/components.js';
import { button } from '../ui/controls.js';
import { div, svg } from '../ui/dom.js';
import { drawScene, type OnPiece } from './draw.js';

const SLIDE = { duration: 90, easing: 'ease-out' };
const LARGEST_CELL_PIXELS = 72;
/** A board with a longer side than this can be zoomed to so many cells around the player. */
const ZOOM_CELLS = 21;
const ANGLES: Readonly<Record<Direction, number>> = { w: 0, d: 90, s: 180, a: 270 };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

interface Piece {
  readonly tile: string;
  readonly cell: number;
}

function pointOf(cell: number, { cols }: Scene): Point {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

/** The pieces of `scene` that `other` does not have in the same place. */
function piecesOnlyIn(scene: Scene, other: Scene): Piece[] {
  return scene.pieces.flatMap(({ tile, cells }) => {
    const shared = new Set(other.pieces.flatMap((layer) => (layer.tile === tile ? layer.cells : [])));
    return cells.filter((cell) => !shared.has(cell)).map((cell) => ({ tile, cell }));
  });
}

/**
 * Slides each piece in from the cell that it seems to have left: a neighbouring one, or for the player
 * any in a straight line. A piece may change its tile as it moves, so any tile will do as a last resort.
 */
function slideFrom(before: Scene, after: Scene): OnPiece {
  const departed = piecesOnlyIn(before, after);
  const arrived = piecesOnlyIn(after, before);
  const arrivedTiles = new Set(arrived.map(({ tile }) => tile));
  return (element, tile, cell) => {
    if (!arrived.some((piece) => piece.tile === tile && piece.cell === cell)) return;
    const to = pointOf(cell, after);
    const candidates = departed.filter((piece) => {
      const { row, col } = pointOf(piece.cell, before);
      const isPlayer = piece.cell === before.player && cell === after.player;
      if (isPlayer && (row === to.row || col === to.col)) return true;
      return Math.max(Math.abs(row - to.row), Math.abs(col - to.col)) === 1;
    });
    const source =
      candidates.find((piece) => piece.tile === tile) ??
      candidates.find((piece) => !arrivedTiles.has(piece.tile));
    if (!source) return;
    const { row, col } = pointOf(source.cell, before);
    element.animate({ transform: [`translate(${col - to.col}px, ${row - to.row}px)`, 'none'] }, SLIDE);
  };
}

/** Shows at most `maxCells` cells each way, with the player as near the middle as the edges allow. */
function setViewBox(picture: SVGSVGElement, scene: Scene, maxCells: number): void {
  const { row, col } = pointOf(scene.player, scene);
  const [width, height] = [Math.min(maxCells, scene.cols), Math.min(maxCells, scene.rows)];
  const left = Math.max(0, Math.min(scene.cols - width, col - Math.floor(width / 2)));
  const top = Math.max(0, Math.min(scene.rows - height, row - Math.floor(height / 2)));
  picture.setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
  picture.style.maxWidth = `${LARGEST_CELL_PIXELS * width}px`;
  picture.style.aspectRatio = `${width} / ${height}`;
}

export function figuresOf({ figures }: Scene): HTMLElement[] {
  return figures.map(({ label, value }) => stat(label, value));
}

/** A board that changes. */
export class BoardView {
  private readonly zoom = button('', () => this.setZoomed(!this.isZoomed), 'Zoom in');
  readonly element = div('stage', this.zoom);
  private isZoomed = false;
  private scene?: Scene;
  private picture?: SVGSVGElement;

  show(scene: Scene): void {
    const { row, col } = pointOf(scene.player, scene);
    const label = `Board of ${scene.rows} rows and ${scene.cols} columns. The player is at row ${row}, column ${col}.`;
    const slide = this.scene && !reducedMotion.matches ? slideFrom(this.scene, scene) : undefined;
    this.scene = scene;
    this.picture?.remove();
    this.picture = drawScene(scene, label, slide);
    this.element.prepend(this.picture);
    this.zoom.hidden = Math.max(scene.rows, scene.cols) <= ZOOM_CELLS;
    this.setZoomed(this.isZoomed);
  }

  /** Like `markStep`, it lasts until the next `show`. */
  markStuck({ row, col }: Point): void {
    const [x, y] = [col + 0.05, row + 0.05];
    this.picture?.append(svg('rect', { class: 'mark-stuck', x, y, width: 0.9, height: 0.9, rx: 0.14 }));
  }

  markStep({ row, col }: Point, key: Direction): void {
    const transform = `translate(${col + 0.5} ${row + 0.5}) rotate(${ANGLES[key]})`;
    const d = 'M0-1.15l.3.35h-.18v.28h-.24v-.28h-.18z';
    this.picture?.append(svg('path', { class: 'mark-step', d, transform }));
  }

  private setZoomed(isZoomed: boolean): void {
    this.isZoomed = isZoomed;
    this.zoom.textContent = isZoomed ? 'Zoom out' : 'Zoom in';
    if (this.picture && this.scene) setViewBox(this.picture, this.scene, isZoomed ? ZOOM_CELLS : Infinity);
  }
}
