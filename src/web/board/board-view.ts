import type { Direction, Point, Scene } from '../api/types.js';
import { iconButton, setIcon } from '../ui/controls.js';
import { div, setChildren, svg } from '../ui/dom.js';
import { drawScene, type OnPiece } from './draw.js';
import { Viewport } from './viewport.js';

const SLIDE = { duration: 90, easing: 'ease-out' };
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

/** A board that changes. Zoomed in, it follows the player, and can be dragged. */
export class BoardView {
  readonly element = div('stage');
  /** It belongs beside the board, where it covers nothing. */
  readonly zoomButton = iconButton('zoomIn', 'Zoom in', () => this.toggleZoom());
  private readonly viewport = new Viewport();
  private scene?: Scene;
  private picture?: SVGSVGElement;

  constructor(signal: AbortSignal) {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.viewport.space = contentRect;
      this.fit();
    });
    observer.observe(this.element);
    signal.addEventListener('abort', () => observer.disconnect());
    this.element.onpointerdown = (event) => this.startDrag(event);
  }

  show(scene: Scene): void {
    const player = pointOf(scene.player, scene);
    const label = `Board of ${scene.rows} rows and ${scene.cols} columns. The player is at row ${player.row}, column ${player.col}.`;
    const slide = this.scene && !reducedMotion.matches ? slideFrom(this.scene, scene) : undefined;
    this.scene = scene;
    this.picture = drawScene(scene, label, slide);
    setChildren(this.element, this.picture);
    this.viewport.centreOn(player, scene);
    this.fit();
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

  private toggleZoom(): void {
    const isZoomed = (this.viewport.isZoomed = !this.viewport.isZoomed);
    setIcon(this.zoomButton, isZoomed ? 'zoomOut' : 'zoomIn', isZoomed ? 'Zoom out' : 'Zoom in');
    if (this.scene) this.viewport.centreOn(pointOf(this.scene.player, this.scene), this.scene);
    this.fit();
  }

  private startDrag(start: PointerEvent): void {
    if (!this.viewport.isPartial || !start.isPrimary || start.button !== 0) return;
    let last = start;
    this.element.setPointerCapture(start.pointerId);
    this.element.onpointermove = (event) => {
      if (event.pointerId !== start.pointerId) return;
      this.viewport.drag(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
      this.fit();
    };
    this.element.onpointerup = this.element.onpointercancel = () => (this.element.onpointermove = null);
  }

  private fit(): void {
    this.zoomButton.hidden = !this.viewport.canZoom;
    this.element.classList.toggle('zoomed', this.viewport.isPartial);
    if (this.picture) this.viewport.applyTo(this.picture);
  }
}
