import { z } from 'zod';
import { invalid, invalidFields, Refusal } from '../../platform/errors';
import { fields, integerFrom, mustBe, numberFrom, parseFields, SWITCH } from '../../platform/schema';
import type { Check, GameModule, Setting, Tile } from './module';
import { schemaOf, type Settings } from './settings';
import { isColour, PLAYER, svgFault } from './tiles';

/** Any game's module, once its members have been checked. */
export type Members = GameModule<unknown, Settings, string>;

/** Flags and fields that gridref puts beside a game's own settings. */
const RESERVED_SETTINGS = ['seed', 'game', 'help'];
const COLOUR_RULE = mustBe('a colour, such as #cfe8f5 or tan');

function textLike(pattern: RegExp, expected: string): z.ZodString {
  return z.string(mustBe(expected)).regex(pattern, mustBe(expected));
}

function method<Method>(): z.ZodCustom<NonNullable<Method>> {
  return z.custom<NonNullable<Method>>((value) => typeof value === 'function', mustBe('a function'));
}

/** A record whose keys are names that go into requests and commands. */
function byId<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z.record(z.string().regex(/^[a-z\d][\w-]{0,63}$/i), value, {
    error: ({ code }) =>
      code === 'invalid_key'
        ? 'needs another name: up to 64 letters, digits, hyphens and underscores'
        : 'must be an object with an entry for each name',
  });
}

const NAMED_THINGS = z.record(z.string(), z.unknown(), mustBe('an object with an entry for each name'));

const PATH = textLike(/\S/, 'a path, relative to the module');

const CHECK = fields({
  points: numberFrom(0, 1_000_000),
  driver: PATH.optional(),
  settings: z
    .array(NAMED_THINGS, mustBe('a list of settings, such as [{ rows: 4 }, { rows: 9 }]'))
    .optional(),
  count: integerFrom(1, 100_000).optional(),
  case: method<Check<unknown, Settings>['case']>(),
  judge: method<Check<unknown, Settings>['judge']>().optional(),
});

const MEMBERS = fields({
  kind: textLike(
    /^(?=.{1,32}$)[a-z\d]+(-[a-z\d]+)*$/,
    'up to 32 lower-case letters, digits and hyphens, such as thin-ice',
  ),
  title: textLike(/^(?=.*\S)\P{Cc}{1,60}$/u, 'one line of up to 60 characters'),
  description: textLike(/\S/, 'a sentence or two on how to play'),
  rulesVersion: integerFrom(1, 1_000_000).optional(),
  hasChance: SWITCH.optional(),
  hidesState: SWITCH.optional(),
  search: SWITCH.optional(),
  players: z.literal([1, 2], mustBe('1 or 2')).optional(),
  opponents: byId(method<NonNullable<Members['opponents']>[string]>()).optional(),
  settings: NAMED_THINGS.default({}),
  tiles: NAMED_THINGS,
  checkSettings: method<Members['checkSettings']>().optional(),
  deal: method<Members['deal']>(),
  actions: method<Members['actions']>().optional(),
  toMove: method<Members['toMove']>().optional(),
  score: method<Members['score']>().optional(),
  step: method<Members['step']>(),
  status: method<Members['status']>(),
  scene: method<Members['scene']>(),
  figures: method<Members['figures']>().optional(),
  solution: PATH.optional(),
  support: PATH.optional(),
  checks: byId(CHECK).optional(),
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
export function readMembers(exported: unknown): Members {
  const { settings, tiles, ...members } = parseFields(MEMBERS, exported, 'its export');
  const game = {
    ...members,
    settings: readEach('settings', settings, readSetting),
    tiles: readEach('tiles', tiles, readTile),
  };
  checkTiles(game.tiles);
  checkPlayers(game);
  return game;
}

function checkPlayers(game: Members): void {
  if (game.players !== 2) {
    const stray = (['toMove', 'opponents'] as const).find((member) => member in game);
    if (stray) throw invalid(stray, 'is for a game for two; add players: 2');
    return;
  }
  if (!('toMove' in game)) throw invalid('toMove', 'is required in a game for two');
  const taken = ['seat', 'opponent'].find((name) => game.settings?.[name]);
  if (taken) {
    throw invalid(`settings.${taken}`, 'is a name that gridref uses in a game for two; choose another');
  }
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
