import { z } from 'zod';
import { integerFrom, mustBe, numberFrom } from '../platform/schema';
import { plural } from './feedback';
import { LIMITS } from './limits';
import type { Task } from './task-definition';

// Fields that the tasks of several games have.

export const SIDE = integerFrom(1, LIMITS.side);
export const MOVE_COUNT = integerFrom(1, LIMITS.keysPerGame);
export const SECONDS_PER_GAME = numberFrom(0.1, 3_600).optional();
export const BOARD = z.array(
  z.string(mustBe('a row in quotes (outside quotes, # starts a comment)')),
  mustBe('a list of rows'),
);

/** The sentence that tells students of `maxKeys`, if the task has it. */
export function keysSummary({ maxKeys }: { readonly maxKeys?: number }): string[] {
  if (maxKeys === undefined) return [];
  return [
    `A game accepts ${plural(maxKeys, 'key')} in all: blocked and undone ones count, and a restart gives none back.`,
  ];
}

/** The sentence that tells students of `secondsPerGame`, if the task has it. */
export function runSummary({ secondsPerGame }: Task): string[] {
  if (secondsPerGame === undefined) return [];
  return [
    `When gridref runs your client, it runs it once for each game, with ${secondsPerGame} s of CPU time.`,
  ];
}

/** What to say of a `seed`, which practice games take and tasks do not. */
export const NO_SEED = [
  'seed',
  'cannot be set: graded games are dealt in secret, afresh for each attempt',
] as const;
