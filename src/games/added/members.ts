import { z } from 'zod';
import { invalid, invalidFields, Refusal } from '../../platform/errors';
import { fields, integerFrom, mustBe, parseFields, SWITCH } from '../../platform/schema';
import type { GameModule, Setting, Tile } from './module';
import { schemaOf } from './settings';
import { isColour, PLAYER, svgFault } from './tiles';

/** Flags and fields that gridref puts beside a game's own settings. */
const RESERVED_SETTINGS = ['seed', 'game', 'help'];
const COLOUR_RULE = mustBe('a colour, such as #cfe8f5 or tan');

function textLike(pattern: RegExp, expected: string): z.ZodString {
  return z.string(mustBe(expected)).regex(pattern, mustBe(expected));
}

function method<Name extends keyof GameModule>(): z.ZodCustom<NonNullable<GameModule[Name]>> {
  return z.custom<NonNullable<GameModule[Name]>>(
    (value) => typeof value === 'function',
    mustBe('a function'),
  );
}

const NAMED_THINGS = z.record(z.string(), z.unknown(), mustBe('an object with an entry for each name'));

const MEMBERS = fields({
  kind: textLike(
    /^(?=.{1,32}$)[a-z][a-z\d]*(-[a-z\d]+)*$/,
    'up to 32 lower-case letters, digits and hyphens, starting with a letter',
  ),
  title: textLike(/^(?=.*\S)\P{Cc}{1,60}$/u, 'one line of up to 60 characters'),
  description: textLike(/\S/, 'a sentence or two on how to play'),
  rulesVersion: integerFrom(1, 1_000_000).optional(),
  hasChance: SWITCH.optional(),
  settings: NAMED_THINGS.default({}),
  tiles: NAMED_THINGS,
  checkSettings: method<'checkSettings'>().optional(),
  deal: method<'deal'>(),
  step: method<'step'>(),
  status: method<'status'>(),
  scene: method<'scene'>(),
  figures: method<'figures'>().optional(),
});

const TILE = fields({
  glyph: textLike(/^[ -~]$/, 'one ASCII character'),
  background: z.string(COLOUR_RULE).refine(isColour, COLOUR_RULE).optional(),
  svg: z.string(mustBe('SVG shapes, as text')).optional(),
});

const NUMBER = z.number(mustBe('a number'));
const TEXT = z.string(mustBe('text'));
const TEXTS = z.array(TEXT, mustBe('a list of texts'));
const description = TEXT.optional();

const WITH_DEFAULT = z.object(
  {
    default: z.union([NUMBER, SWITCH, TEXT, TEXTS], mustBe('a number, true, false, text or a list of texts')),
  },
  mustBe('an object, such as { default: 8, min: 3, max: 20 }'),
);

/** Checks what a file exports, member by member, without running any of it. */
export function readMembers(exported: unknown): GameModule {
  const { settings, tiles, ...members } = parseFields(MEMBERS, exported, 'its export');
  const game = {
    ...members,
    settings: readEach('settings', settings, readSetting),
    tiles: readEach('tiles', tiles, readTile),
  };
  checkTiles(game.tiles);
  return game;
}

function readEach<T>(
  member: string,
  entries: Record<string, unknown>,
  read: (value: unknown, name: string) => T,
): Record<string, T> {
  const readEntry = ([name, value]: [string, unknown]): [string, T] => {
    try {
      if (!/^[a-z][a-zA-Z\d]*$/.test(name) || name in Object.prototype) {
        throw invalid('', 'needs another name: letters and digits, starting in lower case, as in thinIce');
      }
      return [name, read(value, name)];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const place = (field: string): string => [member, name, field].filter(Boolean).join('.');
      throw invalidFields(error.errors.map(({ field, message }) => ({ field: place(field), message })));
    }
  };
  return Object.fromEntries(Object.entries(entries).map(readEntry));
}

function readSetting(value: unknown, name: string): Setting {
  if (RESERVED_SETTINGS.includes(name)) throw invalid('', 'is a name that gridref uses; choose another');
  const setting = parseFields(declarationFor(parseFields(WITH_DEFAULT, value).default), value);
  parseFields(schemaOf(setting), setting.default, 'default');
  return setting;
}

function declarationFor(example: unknown): z.ZodType<Setting> {
  if (typeof example === 'number') return fields({ default: NUMBER, min: NUMBER, max: NUMBER, description });
  if (typeof example === 'boolean') return fields({ default: SWITCH, description });
  if (typeof example === 'string') return fields({ default: TEXT, choices: TEXTS.optional(), description });
  return fields({ default: TEXTS, description });
}

function readTile(value: unknown): Tile {
  const tile = parseFields(TILE, value);
  if (!tile.background && !tile.svg) throw invalid('', 'needs a background, an svg or both');
  const fault = svgFault(tile.svg ?? '');
  if (fault) throw invalid('svg', fault);
  return tile;
}

function checkTiles(tiles: Record<string, Tile>): void {
  const entries = Object.entries(tiles);
  if (!(PLAYER in tiles)) throw invalid('tiles', `needs a tile named ${PLAYER}`);
  if (!entries.some(([name, { background }]) => background && name !== PLAYER)) {
    throw invalid('tiles', 'needs a tile with a background, to be the floor');
  }
  const owners = new Map<string, string>();
  for (const [name, { glyph }] of entries) {
    const owner = owners.get(glyph);
    if (owner) throw invalid(`tiles.${name}.glyph`, `is already the glyph of ${owner}`);
    owners.set(glyph, name);
  }
}
