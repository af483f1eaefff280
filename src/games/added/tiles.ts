import colourNames from 'color-name';
import { SaxesParser } from 'saxes';
import type { Tiles } from '../../engine/scene';
import { messageOf } from '../../platform/errors';
import { groundTile } from '../../render/art';
import type { Tile } from './module';

export const PLAYER = 'player';

/** What looks the same in a page, an SVG file and a PNG, which has no fonts. */
const SHAPES = ['g', 'path', 'rect', 'circle', 'ellipse', 'line', 'polyline', 'polygon'];

const COLOUR_CODE = /^(#([\da-f]{3}|[\da-f]{6})|(rgb|hsl)\([\d\s.,%]+\))$/i;

/** Pictures draw a misspelt colour black, and say nothing. */
export function isColour(text: string): boolean {
  return COLOUR_CODE.test(text) || text === 'transparent' || Object.hasOwn(colourNames, text.toLowerCase());
}

function isMisspeltPaint(paint: string): boolean {
  return /^[a-z]+$/i.test(paint) && !/^(none|inherit|currentColor)$/i.test(paint) && !isColour(paint);
}

/** Says what keeps `svg` from being a tile's art, if anything does. */
export function svgFault(svg: string): string | undefined {
  const faults: string[] = [];
  const parser = new SaxesParser({ fragment: true, position: false });
  parser.on('opentag', ({ name, attributes }) => {
    if (!SHAPES.includes(name)) faults.push(`holds <${name}>; use only ${SHAPES.join(', ')}`);
    const banned = Object.keys(attributes).find((attribute) =>
      /^(id|style|class|on.*|.*:.*)$/i.test(attribute),
    );
    if (banned) faults.push(`has the attribute ${banned}; use plain ones, such as fill and stroke`);
    const misspelt = [attributes.fill, attributes.stroke]
      .filter((paint) => typeof paint === 'string')
      .find(isMisspeltPaint);
    if (misspelt) faults.push(`uses "${misspelt}", which is not a colour`);
  });
  parser.on('text', (text) => {
    if (text.trim() !== '') faults.push('holds text; give shapes, such as <circle cx="20" cy="20" r="9"/>');
  });
  try {
    parser.write(svg).close();
  } catch (error) {
    faults.push(`is not well-formed SVG: ${messageOf(error)}`);
  }
  return faults.at(0);
}

/** A module's tile, under the id that it has in pictures and pages. */
export interface NamedTile extends Tile {
  readonly name: string;
  readonly id: string;
  /** Whether it is a cell's ground, and not something that stands there. */
  readonly isGround: boolean;
}

/** A module's tiles, ready to look up. */
export class TileSet {
  /** From the bottom layer to the top. */
  readonly all: readonly NamedTile[];
  readonly byName: ReadonlyMap<string, NamedTile>;
  readonly byGlyph: ReadonlyMap<string, NamedTile>;
  /** The ground under a tile that has no background. */
  readonly floor: NamedTile;
  readonly player?: NamedTile;
  readonly art: Tiles;

  constructor(kind: string, tiles: Readonly<Record<string, Tile>>) {
    const depth = ({ name, isGround }: NamedTile): number => (name === PLAYER ? 2 : Number(!isGround));
    // No kind has an underscore, so no two games can share an id.
    this.all = Object.entries(tiles)
      .map(([name, tile]) => ({
        ...tile,
        name,
        id: `${kind}_${name}`,
        isGround: tile.background !== undefined && name !== PLAYER,
      }))
      .sort((a, b) => depth(a) - depth(b));
    this.byName = new Map(this.all.map((tile) => [tile.name, tile]));
    this.byGlyph = new Map(this.all.map((tile) => [tile.glyph, tile]));
    this.floor = this.all[0];
    this.player = this.byName.get(PLAYER);
    this.art = Object.fromEntries(
      this.all.map(({ id, background, svg = '' }) => [
        id,
        background ? groundTile(background, svg) : { svg },
      ]),
    );
  }
}
