import type { Tile } from '../engine/scene';

// Parts from which the games draw their tiles, so that they look alike.

export const INK = '#232a3b';

export function character(parts: string): string {
  const shadow = '<ellipse cx="20" cy="35" rx="10" ry="2.5" opacity=".18"/>';
  return `${shadow}<g stroke="${INK}" stroke-width="1.4" stroke-linejoin="round">${parts}</g>`;
}

export function eyes(y: number): string {
  return `<path d="M17 ${y}v.6M23 ${y}v.6" stroke-width="2" stroke-linecap="round"/>`;
}

export function body(colour: string): string {
  return `<path d="M10.5 34.5v-3a9.5 9.5 0 0 1 19 0v3z" fill="${colour}"/>`;
}

export const HEAD = '<circle cx="20" cy="16.5" r="7.5" fill="#ffd9b3"/>';

/** A tile that covers its cell with one colour, under `details`. */
export function groundTile(background: string, details: string): Tile {
  return { svg: `<path d="M0 0h40v40H0z" fill="${background}"/>${details}`, background };
}

export function gridLines(colour: string): string {
  return `<path d="M0 0h40v40H0zm1 1v38h38V1z" fill="${colour}"/>`;
}
