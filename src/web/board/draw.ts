import type { Layer, Scene, Schemas } from '../api/types.js';
import { svg } from '../ui/dom.js';

/** Above this many copies a tile is painted as a pattern, whose cost does not grow with their number. */
const MAX_COPIES = 150;

/** Labels are laid out on a cell of this size, as a browser would enlarge a font of less than one pixel. */
const LABEL_CELL = 40;

/** Told of each piece that has an element of its own. */
export type OnPiece = (element: SVGElement, tile: string, cell: number) => void;

function use(tile: string, x = 0, y = 0): SVGElement {
  return svg('use', { href: `#${tile}`, x, y, width: 1, height: 1 });
}

function patternOf(tile: string): string {
  const id = `pattern.${tile}`;
  if (!document.getElementById(id)) {
    const pattern = svg('pattern', { id, width: 1, height: 1, patternUnits: 'userSpaceOnUse' }, use(tile));
    document.querySelector('.sprite svg')?.append(pattern);
  }
  return `url(#${id})`;
}

/** The outline of the cells, as one rectangle for each run of them in a row. */
export function outline(cells: readonly number[], cols: number): string {
  const runs: { start: number; width: number }[] = [];
  for (const cell of cells) {
    const run = runs.at(-1);
    if (run && run.start + run.width === cell && cell % cols > 0) run.width++;
    else runs.push({ start: cell, width: 1 });
  }
  const rectangle = (start: number, width: number): string =>
    `M${start % cols} ${Math.floor(start / cols)}h${width}v1h${-width}z`;
  return runs.map(({ start, width }) => rectangle(start, width)).join('');
}

function drawLayer({ tile, cells, fills }: Layer, cols: number, onPiece?: OnPiece): SVGElement[] {
  if (fills || cells.length > MAX_COPIES) {
    return [svg('path', { d: outline(cells, cols), fill: patternOf(tile) })];
  }
  return cells.map((cell) => {
    const element = use(tile, cell % cols, Math.floor(cell / cols));
    onPiece?.(element, tile, cell);
    return element;
  });
}

/** As large as fits its cell, in a monospace font. A character beyond ASCII may be twice as wide as the rest. */
function drawLabel({ row, col, text }: Schemas['Label']): SVGElement {
  const width = 0.6 * text.replace(/[^ -~]/gu, '..').length;
  const size = LABEL_CELL * Math.min(0.55, 0.8 / width);
  const place = { x: (col + 0.5) * LABEL_CELL, y: (row + 0.5) * LABEL_CELL, 'font-size': size };
  return svg('text', place, document.createTextNode(text));
}

/** The board as the server draws it, one unit to a cell. */
export function drawScene(scene: Scene, label: string, onPiece?: OnPiece): SVGSVGElement {
  const attributes = {
    class: 'board',
    viewBox: `0 0 ${scene.cols} ${scene.rows}`,
    role: 'img',
    'aria-label': label,
  };
  const labels = scene.labels?.map(drawLabel) ?? [];
  return svg(
    'svg',
    attributes,
    ...scene.ground.flatMap((layer) => drawLayer(layer, scene.cols)),
    ...scene.pieces.flatMap((layer) => drawLayer(layer, scene.cols, onPiece)),
    ...(labels.length > 0
      ? [svg('g', { class: 'labels', transform: `scale(${1 / LABEL_CELL})` }, ...labels)]
      : []),
  );
}
