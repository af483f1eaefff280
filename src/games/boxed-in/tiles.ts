import { SVG_NAMESPACE } from '../../render/svg';

/** Each value is the tile's id in a picture and in the sprite. Pages depend on them. */
export enum Tile {
  Floor = 'floor',
  Wall = 'wall',
  Target = 'target',
  Box = 'box',
  BoxOnTarget = 'box-on-target',
  Person = 'person',
  PersonOnTarget = 'person-on-target',
  Grass = 'grass',
  Obstacle = 'obstacle',
  Chaser = 'chaser',
  Quarry = 'quarry',
}

/** Tiles are drawn on a square of this side. */
const SIDE = 40;
const INK = '#232a3b';

/** The plain colours of the tiles that fill their whole cell. */
export const GROUND = { [Tile.Floor]: '#f4ecda', [Tile.Wall]: '#6b7891', [Tile.Grass]: '#dcedc8' } as const;

function ground(tile: keyof typeof GROUND): string {
  return `<path d="M0 0h40v40H0z" fill="${GROUND[tile]}"/>`;
}

function gridLines(colour: string): string {
  return `<path d="M0 0h40v40H0zm1 1v38h38V1z" fill="${colour}"/>`;
}

function crate(face: string, edge: string, mark: string): string {
  return (
    '<rect x="3" y="4" width="36" height="36" rx="6" opacity=".18"/>' +
    `<rect x="2.6" y="2.6" width="34.8" height="34.8" rx="5" fill="${face}" stroke="${edge}" stroke-width="2"/>` +
    `<g fill="none" stroke-linecap="round" stroke-linejoin="round">${mark}</g>`
  );
}

function figure(parts: string): string {
  const shadow = '<ellipse cx="20" cy="35" rx="10" ry="2.5" opacity=".18"/>';
  return `${shadow}<g stroke="${INK}" stroke-width="1.4" stroke-linejoin="round">${parts}</g>`;
}

function eyes(y: number): string {
  return `<path d="M17 ${y}v.6M23 ${y}v.6" stroke-width="2" stroke-linecap="round"/>`;
}

function body(colour: string): string {
  return `<path d="M10.5 34.5v-3a9.5 9.5 0 0 1 19 0v3z" fill="${colour}"/>`;
}

const HEAD = '<circle cx="20" cy="16.5" r="7.5" fill="#ffd9b3"/>';

// The frame reaches past any figure, so a target still shows under a person.
const TARGET =
  '<rect x="3" y="3" width="34" height="34" rx="5" fill="#fad3c8"/>' +
  '<path d="M3 12V8q0-5 5-5h4m16 0h4q5 0 5 5v4m0 16v4q0 5-5 5h-4m-16 0H8q-5 0-5-5v-4" fill="none" ' +
  'stroke="#d23f31" stroke-width="2.6" stroke-linecap="round"/>' +
  '<path d="M20 13l7 7-7 7-7-7z" fill="#d23f31"/>';

const PERSON = figure(
  body('#2f74e0') + HEAD + eyes(18) + '<path d="M11 14.5h1.5a7.5 9 0 0 1 15 0H29z" fill="#ffc629"/>',
);

const ART: Readonly<Record<Tile, string>> = {
  [Tile.Floor]: ground(Tile.Floor) + gridLines('#eadfc7'),
  [Tile.Wall]:
    ground(Tile.Wall) +
    '<path d="M0 1h40v2H0zm0 20h40v2H0z" fill="#7f8ca5"/>' +
    '<path d="M0 0h40v1H0zm0 19h40v2H0zm0 20h40v1H0zM9 0h2v20H9zm20 20h2v20h-2z" fill="#525d73"/>',
  [Tile.Target]: TARGET,
  [Tile.Box]: crate(
    '#e3a455',
    '#84501b',
    '<path d="M10 10h20v20H10zl20 20m0-20L10 30" stroke="#9c6224" stroke-width="2.2"/>',
  ),
  [Tile.BoxOnTarget]: crate(
    '#2f9e5b',
    '#17603a',
    '<path d="M12 21l6 6 10-13" stroke="#fff" stroke-width="4"/>',
  ),
  [Tile.Person]: PERSON,
  [Tile.PersonOnTarget]: TARGET + PERSON,
  [Tile.Grass]: ground(Tile.Grass) + gridLines('#cde3b4'),
  [Tile.Obstacle]:
    '<path d="M3 30l3-17 11-9 14 3 6 13-1 13-9 4H9z" fill="#6b7891" stroke="#454f63" stroke-width="2" ' +
    'stroke-linejoin="round"/><path d="M7.5 13.5L17.5 5.5l12.5 2.5 2 6-12 6z" fill="#8f9bb2"/>' +
    '<path d="M20 20l12-6 4 6.5-1 12-8 3.5h-4z" fill="#5a667d"/>',
  [Tile.Chaser]: figure(
    body('#2f74e0') +
      HEAD +
      eyes(18) +
      '<path d="M12 14L9.5 8 20 3.5 30.5 8 28 14z" fill="#1f4fa3"/>' +
      '<path d="M20 6.5l2.5 2.5-2.5 2.5L17.5 9zm0 20l3 3-3 3-3-3z" fill="#ffc629" stroke="none"/>',
  ),
  [Tile.Quarry]: figure(
    '<path d="M6 5l9 6h10l9-6-1 14 3 6-16 10L4 25l3-6z" fill="#f0742a"/>' +
      '<path d="M5.5 25l9-1 5.5 6 5.5-6 9 1L20 34z" fill="#fff" stroke="none"/>' +
      '<path d="M14.5 20v1m11-1v1M19.5 32h1" stroke-width="3" stroke-linecap="round"/>',
  ),
};

/** The tile, one unit square, for a picture's `<defs>`. */
export function tileDefinition(tile: Tile): string {
  return `<g id="${tile}" transform="scale(${1 / SIDE})">${ART[tile]}</g>`;
}

/** Every tile as a `<symbol>`, for pages to `<use>`. */
export function tileSprite(): string {
  const symbols = Object.values(Tile).map(
    (tile) => `<symbol id="${tile}" viewBox="0 0 ${SIDE} ${SIDE}">${ART[tile]}</symbol>`,
  );
  return `<svg xmlns="${SVG_NAMESPACE}">${symbols.join('')}</svg>\n`;
}
