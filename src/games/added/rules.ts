import path from 'node:path';
import type { z } from 'zod';
import type { Size } from '../../engine/grid';
import type { Direction } from '../../engine/keys';
import type { Status } from '../../engine/position';
import type { Rng } from '../../engine/random';
import { NO_SEED } from '../../engine/task-fields';
import { ErrorCode, type FieldError, invalidFields, messageOf, Refusal } from '../../platform/errors';
import { fields, parseFields } from '../../platform/schema';
import {
  type Figures,
  isPlainObject,
  type Layout,
  readFigures,
  readScene,
  readStatus,
  show,
  writeState,
} from './answers';
import type { GameModule, Random } from './module';
import { type Settings, withDefault } from './settings';
import { TileSet } from './tiles';

/** Stops a loop that draws until it finds a free cell, where there is none. */
const MAX_DRAWS_PER_CALL = 1_000_000;

/** A module's function threw, or returned something that it may not. */
export class ModuleFault extends Refusal {
  constructor(
    kind: string,
    readonly fault: string,
  ) {
    super(
      ErrorCode.Internal,
      `The module of the game "${kind}" has a fault, so nothing was changed. ${fault}`,
    );
  }
}

/** An error's message, and the line of `file` that threw it, if one did. */
export function describeError(error: unknown, file: string): string {
  const name = path.basename(file);
  const stack = typeof error === 'object' && error !== null && 'stack' in error ? String(error.stack) : '';
  const places = [file, encodeURI(file)].map((each) => stack.split(`${each}:`).at(1) ?? '');
  const line = places.map((place) => /^\d+/.exec(place)?.[0]).find(Boolean);
  return `${messageOf(error).split('\nRequire stack')[0]}${line ? ` (${name}, line ${line})` : ''}`;
}

/**
 * Every call into a module. States are held as JSON, and each call gets a fresh copy,
 * so nothing that a module does to its argument can reach a stored or cached position.
 */
export class Rules {
  readonly tiles: TileSet;
  private readonly settingsSchema: z.ZodType<Settings>;

  constructor(
    readonly module: GameModule,
    readonly file: string,
  ) {
    this.tiles = new TileSet(module.kind, module.tiles);
    const shape = Object.entries(module.settings ?? {}).map(
      ([name, setting]) => [name, withDefault(setting)] as const,
    );
    this.settingsSchema = fields(Object.fromEntries(shape), new Map([NO_SEED]));
  }

  /** Fills in the defaults, or refuses the settings by name. */
  readSettings(given: unknown): Settings {
    const settings = parseFields(this.settingsSchema, given, 'settings');
    const errors = this.call('checkSettings', () =>
      readComplaints(this.module.checkSettings?.(structuredClone(settings))),
    );
    if (errors.length > 0) throw invalidFields(errors);
    return settings;
  }

  deal(settings: Settings, rng: Rng): string {
    return this.call('deal', () => writeState(this.module.deal(structuredClone(settings), randomFrom(rng))));
  }

  /** A blocked key gives `state` again. */
  step(state: string, key: Direction, rng: Rng): string {
    return this.call('step', () => {
      const next = this.module.step(
        JSON.parse(state),
        key,
        this.module.hasChance ? randomFrom(rng) : noChance,
      );
      if (next === undefined || next === false) {
        throw new Error(`it returned ${show(next)}; it must return the state, or null for a blocked key`);
      }
      return next === null ? state : writeState(next);
    });
  }

  status(state: string): Status {
    return this.call('status', () => readStatus(this.module.status(JSON.parse(state))));
  }

  layout(state: string, dealt?: Size): Layout {
    return this.call('scene', () => readScene(this.module.scene(JSON.parse(state)), this.tiles, dealt));
  }

  figures(state: string): Figures {
    return this.call('figures', () =>
      this.module.figures ? readFigures(this.module.figures(JSON.parse(state))) : {},
    );
  }

  private call<T>(member: keyof GameModule, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new ModuleFault(this.module.kind, `${member}: ${describeError(error, this.file)}`);
    }
  }
}

function readComplaints(answer: unknown): FieldError[] {
  if (answer === undefined || answer === null) return [];
  if (!isPlainObject(answer)) {
    throw new Error(
      `it returned ${show(answer)}; it must return null, or messages such as { rows: 'is odd' }`,
    );
  }
  return Object.entries(answer).flatMap(([field, message]) =>
    typeof message === 'string' ? [{ field, message }] : [],
  );
}

function randomFrom(rng: Rng): Random {
  const last = rng.draws + MAX_DRAWS_PER_CALL;
  return (n) => {
    if (!Number.isSafeInteger(n) || n < 1) {
      throw new Error(`random(n) takes a whole number from 1 up, not ${show(n)}`);
    }
    if (rng.draws >= last) throw new Error('it drew a million random numbers, so it may never end');
    return rng.below(n);
  };
}

function noChance(): never {
  throw new Error('it called random, which needs hasChance: true in the module');
}
