import type { Direction, Point } from '../api/types.js';
import { button } from '../ui/controls.js';
import { div, svg } from '../ui/dom.js';
import { drawScene, type OnPiece } from './draw.js';
import type { Scene, Tile } from './scene.js';

const SLIDE = { duration: 90, easing: 'ease-out' };
const LARGEST_CELL_PIXELS = 72;
/** A board with a longer side than this can be zoomed to so many cells around the player. */
const ZOOM_CELLS = 21;
const ANGLES: Readonly<Record<Direction, number>> = { w: 0, d: 90, s: 180, a: 270 };
const STEPS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** A box is the same piece on and off a target. */
function placesOf(scene: Scene, tile: Tile): readonly number[] {
  return tile.startsWith('box')
    ? scene.cellsOf('box').concat(scene.cellsOf('box-on-target'))
    : scene.cellsOf(tile);
}

/** Slides a piece in from the neighbouring cell that one of its kind has just left. */
function slideFrom(before: Scene, after: Scene): OnPiece {
  return (element, tile, cell) => {
    const was = placesOf(before, tile);
    if (was.includes(cell)) return;
    const is = placesOf(after, tile);
    const step = STEPS.find(([down, right]) => {
      const col = (cell % after.cols) + right;
      const from = cell + down * after.cols + right;
      return col >= 0 && col < after.cols && was.includes(from) && !is.includes(from);
    });
    if (step) element.animate({ transform: [`translate(${step[1]}px, ${step[0]}px)`, 'none'] }, SLIDE);
  };
}

function playerOf(scene: Scene): Point {
  const cell = scene.cellsOf('person').at(0) ?? scene.cellsOf('chaser')[0];
  return { row: Math.floor(cell / scene.cols), col: cell % scene.cols };
}

/** Shows at most `most` cells each way, with the player as near the middle as the edges allow. */
function setViewBox(picture: SVGSVGElement, scene: Scene, most: number): void {
  const { row, col } = playerOf(scene);
  const [width, height] = [Math.min(most, scene.cols), Math.min(most, scene.rows)];
  const left = Math.max(0, Math.min(scene.cols - width, col - Math.floor(width / 2)));
  const top = Math.max(0, Math.min(scene.rows - height, row - Math.floor(height / 2)));
  picture.setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
  picture.style.maxWidth = `${LARGEST_CELL_PIXELS * width}px`;
  picture.style.aspectRatio = `${width} / ${height}`;
}

/** A board that changes. */
export class BoardView {
  private readonly zoom = button('', () => this.setZoomed(!this.isZoomed), 'Zoom in');
  readonly element = div('stage', this.zoom);
  private isZoomed = false;
  private scene?: Scene;
  private picture?: SVGSVGElement;

  show(scene: Scene): void {
    const { row, col } = playerOf(scene);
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
