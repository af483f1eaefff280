import { svg } from '../ui/dom.js';
import { GROUND, PIECES, type Scene, type Tile } from './scene.js';

/** Above this many copies a tile is painted as a pattern, whose cost does not grow with their number. */
const MAX_COPIES = 150;
const PAVING: readonly Tile[] = ['floor', 'grass', 'wall'];

/** Told of each piece that has an element of its own. */
export type OnPiece = (element: SVGElement, tile: Tile, cell: number) => void;

function use(tile: Tile, x = 0, y = 0): SVGElement {
  return svg('use', { href: `#${tile}`, x, y, width: 1, height: 1 });
}

function patternOf(tile: Tile): string {
  const id = `${tile}-fill`;
  if (!document.getElementById(id)) {
    const pattern = svg('pattern', { id, width: 1, height: 1, patternUnits: 'userSpaceOnUse' }, use(tile));
    document.querySelector('.sprite svg')?.append(pattern);
  }
  return `url(#${id})`;
}

/** A strip along the top of each run of cells; at full height, the cells themselves. */
function strips(cells: readonly number[], cols: number, height: number): string {
  const runs: { start: number; width: number }[] = [];
  for (const cell of cells) {
    const run = runs.at(-1);
    if (run && run.start + run.width === cell && cell % cols > 0) run.width++;
    else runs.push({ start: cell, width: 1 });
  }
  const strip = (start: number, width: number): string =>
    `M${start % cols} ${Math.floor(start / cols)}h${width}v${height}h${-width}z`;
  return runs.map(({ start, width }) => strip(start, width)).join('');
}

function layer(scene: Scene, tile: Tile, onPiece?: OnPiece): SVGElement[] {
  const { cols } = scene;
  const cells = scene.cellsOf(tile);
  if (cells.length === 0) return [];
  if (PAVING.includes(tile) || cells.length > MAX_COPIES) {
    return [svg('path', { d: strips(cells, cols, 1), fill: patternOf(tile) })];
  }
  return cells.map((cell) => {
    const element = use(tile, cell % cols, Math.floor(cell / cols));
    onPiece?.(element, tile, cell);
    return element;
  });
}

function wallShadows(scene: Scene): SVGElement {
  const walls = new Set(scene.cellsOf('wall'));
  const shaded = scene.cellsOf('floor').filter((cell) => walls.has(cell - scene.cols));
  return svg('path', { d: strips(shaded, scene.cols, 0.12), 'fill-opacity': 0.16 });
}

/** The board as the server draws it, one unit to a cell. */
export function drawScene(scene: Scene, label: string, onPiece?: OnPiece): SVGSVGElement {
  const attributes = {
    class: 'board',
    viewBox: `0 0 ${scene.cols} ${scene.rows}`,
    role: 'img',
    'aria-label': label,
  };
  return svg(
    'svg',
    attributes,
    ...GROUND.flatMap((tile) => layer(scene, tile)),
    wallShadows(scene),
    ...PIECES.flatMap((tile) => layer(scene, tile, onPiece)),
  );
}
