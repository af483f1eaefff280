import type { Size } from '../engine/grid';
import type { Scene, Tiles } from '../engine/scene';
import { Canvas } from './canvas';
import { LabelTiles } from './labels';
import { svgDocument } from './svg';

const LARGEST_CELL_PIXELS = 40;
const LARGEST_SIDE_PIXELS = 1536;

/** A whole number, so that cell edges stay sharp. */
export function cellPixels({ rows, cols }: Size): number {
  return Math.min(LARGEST_CELL_PIXELS, Math.floor(LARGEST_SIDE_PIXELS / Math.max(rows, cols)));
}

export function boardSvg(tiles: Tiles, scene: Scene, title: string): string {
  const labels = new LabelTiles(scene.cols);
  const layers = [...scene.ground, ...scene.pieces, ...labels.layers(scene.labels)];
  const canvas = new Canvas({ ...tiles, ...labels.tiles }, scene.cols);
  canvas.draw(layers);
  const pixels = cellPixels(scene);
  const extent = { width: scene.cols * pixels, height: scene.rows * pixels };
  return svgDocument(extent, title, canvas.markup(pixels));
}
