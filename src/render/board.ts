import { reachable, type Size } from '../engine/grid';
import { type Piece, PieceKind, type Scene } from '../engine/scene';
import { Tile } from '../games/boxed-in/tiles';
import { Canvas } from './canvas';
import { svgDocument } from './svg';

const LARGEST_CELL_PIXELS = 40;
const LARGEST_SIDE_PIXELS = 1536;

const PIECE_TILES: Readonly<Record<PieceKind, Tile>> = {
  [PieceKind.Box]: Tile.Box,
  [PieceKind.Person]: Tile.Person,
  [PieceKind.Quarry]: Tile.Quarry,
  [PieceKind.Chaser]: Tile.Chaser,
};

/** A whole number, so that cell edges stay sharp. */
export function cellPixels({ rows, cols }: Size): number {
  return Math.min(LARGEST_CELL_PIXELS, Math.floor(LARGEST_SIDE_PIXELS / Math.max(rows, cols)));
}

export function tileOf({ kind, cell }: Piece, goals: ReadonlySet<number>): Tile {
  return kind === PieceKind.Box && goals.has(cell) ? Tile.BoxOnTarget : PIECE_TILES[kind];
}

/** Draws the ground of `scene`, and those of its pieces that are `still`. */
export function drawScene(scene: Scene, still: readonly Piece[]): Canvas {
  const canvas = new Canvas(scene.cols);
  const person = scene.pieces.find(({ kind }) => kind === PieceKind.Person);
  if (person) drawRoom(canvas, scene, person.cell);
  else drawField(canvas, scene);

  const goals = new Set(scene.goals);
  canvas.stamp(Tile.Target, scene.goals);
  for (const tile of Object.values(Tile)) {
    const cells = still.filter((piece) => tileOf(piece, goals) === tile).map(({ cell }) => cell);
    canvas.stamp(tile, cells);
  }
  return canvas;
}

/** Empty cells that walls keep the person from are left clear, so the page shows through. */
function drawRoom(canvas: Canvas, scene: Scene, person: number): void {
  const walls = new Set(scene.walls);
  const floor = reachable(scene, person, (cell) => !walls.has(cell));
  for (const cell of scene.goals) floor.add(cell);
  for (const { cell } of scene.pieces) floor.add(cell);
  canvas.pave(Tile.Floor, [...floor]);
  canvas.shade([...floor].filter((cell) => walls.has(cell - scene.cols)));
  canvas.pave(Tile.Wall, scene.walls);
}

function drawField(canvas: Canvas, { rows, cols, walls }: Scene): void {
  const everywhere = Array.from({ length: rows * cols }, (_, cell) => cell);
  canvas.pave(Tile.Grass, everywhere);
  canvas.stamp(Tile.Obstacle, walls);
}

export function boardSvg(scene: Scene, title: string): string {
  const pixels = cellPixels(scene);
  const extent = { width: scene.cols * pixels, height: scene.rows * pixels };
  return svgDocument(extent, title, drawScene(scene, scene.pieces).markup(pixels));
}
