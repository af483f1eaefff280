import { Resvg } from '@resvg/resvg-js';
import type { Scene, Tiles } from '../engine/scene';
import { boardSvg } from './board';

/** The same picture as `boardSvg`. It blocks its thread, so call it in a worker. */
export function boardPng(tiles: Tiles, scene: Scene): Uint8Array {
  return new Resvg(boardSvg(tiles, scene, ''), { font: { loadSystemFonts: false } }).render().asPng();
}
