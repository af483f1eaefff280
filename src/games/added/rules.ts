import path from 'node:path';
import type { z } from 'zod';
import type { Size } from '../../engine/grid';
import { DIRECTIONS } from '../../engine/keys';
import type { Status } from '../../engine/position';
import { openRng, type Rng } from '../../engine/random';
import { NO_SEED } from '../../engine/task-fields';
import { ErrorCode, type FieldError, invalidFields, messageOf, Refusal } from '../../platform/errors';
import { fields, parseFields } from '../../platform/schema';
import { beginCall, endCall } from '../../platform/workers/watchdog';
import {
  type Figures,
  isPlainObject,
  type Layout,
  readActions,
  readFigures,
  readScene,
  readScore,
  readSeat,
  readStatus,
  show,
  writeState,
} from './answers';
import type { Members } from './members';
import type { Random, Seat } from './module';
import { type Settings, withDefault } from './settings';
import { TileSet } from './tiles';

/** Stops a loop that draws until it finds a free cell, where there is none. */
const MAX_DRAWS_PER_CALL = 1_000_000;

export const RANDOM_OPPONENT = 'random';

/** A module's function threw, or returned something that it may not. */
export class ModuleFault extends Refusal {
  constructor(
    kind: string,
    readonly fault: string,
  ) {
    super(ErrorCode.Internal, describeFault(kind, fault));
  }
}

function describeFault(kind: string, fault: string): string {
  return `The module of the game "${kind}" has a fault, so nothing was changed. ${fault}`;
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
  /** By member, what the watchdog says if it stops a call. */
  private readonly callers = new Map<string, string>();

  constructor(
    readonly module: Members,
    readonly file: string,
    /** Changes with the module's code. */
    readonly digest = '',
  ) {
    this.tiles = new TileSet(module.kind, module.tiles);
    const shape = Object.entries(module.settings ?? {}).map(
      ([name, setting]) => [name, withDefault(setting)] as const,
    );
    this.settingsSchema = fields(Object.fromEntries(shape), new Map([NO_SEED]));
  }

  get hasOwnActions(): boolean {
    return this.module.actions !== undefined;
  }

  /** Undefined in a game for one. */
  get opponents(): string[] | undefined {
    const { players, opponents = {} } = this.module;
    return players === 2 ? [...new Set([RANDOM_OPPONENT, ...Object.keys(opponents)])] : undefined;
  }

  /** Set if the game may not be searched. It ends a sentence such as "It has no hints, as …". */
  get whyNoSearch(): string | undefined {
    if (this.module.hidesState) return 'a search would see what is hidden';
    if (this.module.players === 2) return 'the way to a win depends on the opponent';
    return this.module.search === false ? 'its module turns the search off' : undefined;
  }

  /** Fills in the defaults, or refuses the settings by name. It runs none of the module's code. */
  parseSettings(given: unknown): Settings {
    return parseFields(this.settingsSchema, given, 'settings');
  }

  /** As `parseSettings`, and asks the module whether they go together. */
  readSettings(given: unknown): Settings {
    const settings = this.parseSettings(given);
    const errors = this.call('checkSettings', () =>
      readComplaints(this.module.checkSettings?.(structuredClone(settings))),
    );
    if (errors.length > 0) throw invalidFields(errors);
    return settings;
  }

  deal(settings: Settings, rng: Rng): string {
    return this.call('deal', () => writeState(this.module.deal(structuredClone(settings), randomFrom(rng))));
  }

  /** The legal moves of whoever is to move. */
  actions(state: string): string[] {
    if (!this.hasOwnActions) return DIRECTIONS.filter((key) => !this.isBlocked(state, key));
    return this.call('actions', () => readActions(this.module.actions?.(JSON.parse(state))));
  }

  /**
   * The state after one of `actions`, or after any key in a game of keys. Undefined if the move is blocked.
   * A move that draws always takes a turn. Otherwise `actions` would tell what chance will do next.
   */
  step(state: string, action: string, rng: Rng): string | undefined {
    const { draws } = rng;
    const next = this.call('step', () => {
      const answer = this.module.step(
        JSON.parse(state),
        action,
        this.module.hasChance ? randomFrom(rng) : noChance,
      );
      if (answer === undefined || answer === false) {
        throw new Error(`it returned ${show(answer)}; it must return the state, or null for a blocked key`);
      }
      return answer === null ? undefined : writeState(answer);
    });
    if (rng.draws !== draws) return next ?? state;
    return next === state && !this.hasOwnActions ? undefined : next;
  }

  toMove(state: string): Seat {
    return this.module.players === 2
      ? this.call('toMove', () => readSeat(this.module.toMove?.(JSON.parse(state))))
      : 1;
  }

  /** The legal move that an opponent chooses. */
  choose(opponent: string, state: string, rng: Rng): string {
    const actions = this.actions(state);
    const { opponents = {} } = this.module;
    return this.call(`opponents.${opponent}`, () => {
      if (actions.length === 0) throw new Error("it has no legal move, but status is still 'playing'");
      const isOwn = Object.hasOwn(opponents, opponent);
      if (!isOwn && opponent === RANDOM_OPPONENT) return actions[rng.below(actions.length)];
      if (!isOwn) throw new Error('the module no longer has this opponent');
      const choice = opponents[opponent](JSON.parse(state), randomFrom(rng));
      if (actions.includes(choice)) return choice;
      throw new Error(`it returned ${show(choice)}, which is not one of the actions ${show(actions)}`);
    });
  }

  /** For player 1. */
  status(state: string): Status {
    return this.call('status', () => readStatus(this.module.status(JSON.parse(state))));
  }

  /** For player 1, in a game that has one. */
  score(state: string): number | undefined {
    if (this.module.score === undefined) return undefined;
    return this.call('score', () => readScore(this.module.score?.(JSON.parse(state))));
  }

  layout(state: string, seat?: Seat, dealt?: Size): Layout {
    return this.call('scene', () => readScene(this.module.scene(JSON.parse(state), seat), this.tiles, dealt));
  }

  figures(state: string, seat?: Seat): Figures {
    return this.call('figures', () =>
      this.module.figures ? readFigures(this.module.figures(JSON.parse(state), seat)) : {},
    );
  }

  /** Runs the module's code, and names `member` in any fault. */
  call<T>(member: string, work: () => T): T {
    let caller = this.callers.get(member);
    if (!caller) this.callers.set(member, (caller = describeFault(this.module.kind, member)));
    beginCall(caller);
    try {
      return work();
    } catch (error) {
      throw new ModuleFault(this.module.kind, `${member}: ${describeError(error, this.file)}`);
    } finally {
      endCall();
    }
  }

  private isBlocked(state: string, key: string): boolean {
    try {
      return this.step(state, key, openRng({ seed: 0 })) === undefined;
    } catch (error) {
      // The game can still be shown. The fault is reported when that key is pressed.
      if (error instanceof ModuleFault) return false;
      throw error;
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

export function randomFrom(rng: Rng): Random {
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
