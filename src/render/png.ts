import { Resvg } from '@resvg/resvg-js';
import type { Scene, Tiles } from '../engine/scene';
import { noteNativeBytes } from '../platform/memory';
import { boardSvg } from './board';

/** The only font that a PNG uses, so that it looks the same on a machine that has none. */
const LABEL_FONT = 'firacode/distr/ttf/FiraCode-Bold.ttf';
/** Text is slow to rasterise, and a board with more labels has cells too small to read them in. */
const MAX_LABELS = 64 * 64;

const PIXEL_BYTES = 4;
/** Roughly what the rasteriser keeps of the picture that it has parsed. */
const TREE_BYTES_PER_CHARACTER = 20;

/** The same picture as `boardSvg`. It blocks its thread, so call it in a worker. */
export function boardPng(tiles: Tiles, scene: Scene): Uint8Array {
  const labels = scene.labels && scene.labels.length <= MAX_LABELS ? scene.labels : [];
  const svg = boardSvg(tiles, { ...scene, labels }, '');
  const fontFiles = labels.length > 0 ? [require.resolve(LABEL_FONT)] : [];
  const image = new Resvg(svg, { font: { loadSystemFonts: false, fontFiles } }).render();
  noteNativeBytes(PIXEL_BYTES * image.width * image.height + TREE_BYTES_PER_CHARACTER * svg.length);
  return image.asPng();
}
