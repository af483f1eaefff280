import type { Direction, Point, Scene } from '../api/types.js';
import { iconButton, setIcon } from '../ui/controls.js';
import { h, setChildren, svg } from '../ui/dom.js';
import { drawScene, type OnPiece, outline } from './draw.js';
import { Viewport } from './viewport.js';

const SLIDE = { duration: 90, easing: 'ease-out' };
const FADE = { duration: 160, easing: 'ease-out' };
const ANGLES: Readonly<Record<Direction, number>> = { w: 0, d: 90, s: 180, a: 270 };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

interface Piece {
  readonly tile: string;
  readonly cell: number;
}

export function pointOf(cell: number, { cols }: Pick<Scene, 'cols'>): Point {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

function playerOf(scene: Scene): Point | undefined {
  return scene.player < 0 ? undefined : pointOf(scene.player, scene);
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

/** With no player, a piece beside one that left need not have come from there, so it only fades in. */
function fadeIn(before: Scene, after: Scene): OnPiece {
  const arrived = piecesOnlyIn(after, before);
  return (element, tile, cell) => {
    if (arrived.some((piece) => piece.tile === tile && piece.cell === cell)) {
      element.animate({ opacity: [0.3, 1] }, FADE);
    }
  };
}

/** A board that changes. Zoomed in, it follows the player, and can be dragged. */
export class BoardView {
  readonly element = h('div', { className: 'stage', tabIndex: -1 });
  /** It belongs beside the board, where it covers nothing. */
  readonly zoomButton = iconButton('zoomIn', 'Zoom in', () => this.toggleZoom());
  private readonly viewport = new Viewport();
  private readonly glow = svg('path', { class: 'mark-glow' });
  private readonly cursor = svg('path', { class: 'mark-cursor' });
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
    const player = playerOf(scene);
    const where = player ? ` The player is at row ${player.row}, column ${player.col}.` : '';
    const label = `Board of ${scene.rows} rows and ${scene.cols} columns.${where}`;
    const animate = player ? slideFrom : fadeIn;
    const onPiece = this.scene && !reducedMotion.matches ? animate(this.scene, scene) : undefined;
    this.scene = scene;
    this.picture = drawScene(scene, label, onPiece);
    this.picture.append(this.glow, this.cursor);
    setChildren(this.element, this.picture);
    this.viewport.centreOn(player, scene);
    this.fit();
  }

  /** The cell under a pointer, if it is over the part of the board that is on show. */
  cellAt({ x, y }: MouseEvent): number | undefined {
    if (!this.picture || !this.scene) return undefined;
    const { left, top, width, height } = this.picture.getBoundingClientRect();
    const [across, down] = [(x - left) / width, (y - top) / height];
    if (![across, down].every((share) => share >= 0 && share < 1)) return undefined;
    const shown = this.picture.viewBox.baseVal;
    return (
      Math.floor(shown.y + down * shown.height) * this.scene.cols + Math.floor(shown.x + across * shown.width)
    );
  }

  /** Unlike a mark, it lasts until the next call. */
  highlight(cells: readonly number[], cursor?: number): void {
    const cols = this.scene?.cols ?? 1;
    this.glow.setAttribute('d', outline(cells, cols));
    this.cursor.setAttribute('d', outline(cursor === undefined ? [] : [cursor], cols));
  }

  /** Takes the keyboard's focus, and brings a cell into sight. */
  focusOn(cell: Point): void {
    this.element.focus();
    if (this.scene) this.viewport.centreOn(cell, this.scene);
    this.fit();
  }

  markCells(cells: readonly number[]): void {
    this.picture?.append(svg('path', { class: 'mark-cells', d: outline(cells, this.scene?.cols ?? 1) }));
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
    if (this.scene) this.viewport.centreOn(playerOf(this.scene), this.scene);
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
