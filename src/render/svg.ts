import escapeHtml from 'escape-html';
import type { Tiles } from '../engine/scene';

/** A size in pixels. */
export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** Tiles are drawn on a square of this side. */
export const TILE_SIDE = 40;

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Keeps text as text. Characters that XML forbids, even as references, are dropped. */
export function escapeText(text: string): string {
  return escapeHtml(text.replace(NOT_XML, ''));
}

/** A whole picture. It needs no style sheet, script or other file, so the strictest policy lets it show. */
export function svgDocument({ width, height }: Extent, title: string, content: string): string {
  const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  return `<svg xmlns="${SVG_NAMESPACE}" ${size} role="img"><title>${escapeText(title)}</title>${content}</svg>\n`;
}

/** Every tile as a `<symbol>`, for pages to `<use>`. */
export function tileSprite(tileSets: readonly Tiles[]): string {
  const symbols = tileSets
    .flatMap((tiles) => Object.entries(tiles))
    .map(([id, { svg }]) => `<symbol id="${id}" viewBox="0 0 ${TILE_SIDE} ${TILE_SIDE}">${svg}</symbol>`);
  return `<svg xmlns="${SVG_NAMESPACE}">${symbols.join('')}</svg>\n`;
}
