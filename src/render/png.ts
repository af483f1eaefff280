import { Resvg } from '@resvg/resvg-js';
import type { Scene } from '../engine/scene';
import { boardSvg } from './board';

/** The same picture as `boardSvg`. It blocks its thread, so call it in a worker. */
export function boardPng(scene: Scene): Uint8Array {
  return new Resvg(boardSvg(scene, ''), { font: { loadSystemFonts: false } }).render().asPng();
}
