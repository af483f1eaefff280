import { Resvg } from '@resvg/resvg-js';
import type { Scene, Tiles } from '../engine/scene';
import { noteNativeBytes } from '../platform/memory';
import { boardSvg } from './board';

const PIXEL_BYTES = 4;
/** Roughly what the rasteriser keeps of the picture that it has parsed. */
const TREE_BYTES_PER_CHARACTER = 20;

/** The same picture as `boardSvg`. It blocks its thread, so call it in a worker. */
export function boardPng(tiles: Tiles, scene: Scene): Uint8Array {
  const svg = boardSvg(tiles, scene, '');
  const image = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  noteNativeBytes(PIXEL_BYTES * image.width * image.height + TREE_BYTES_PER_CHARACTER * svg.length);
  return image.asPng();
}
