import { z } from 'zod';
import { Status } from '../../engine/position';
import { openRng, type Rng } from '../../engine/random';
import { mustBe, parseFields } from '../../platform/schema';
import type { Seat } from './module';
import { ModuleFault, RANDOM_OPPONENT, type Rules } from './rules';

/** Who sits where in a game for two. */
export interface Seating {
  /** The player's. */
  readonly seat: Seat;
  readonly opponent: string;
}

const MAX_REPLIES = 1_000;

/** Fills in the defaults, or refuses a field by name. A game for one has no seating. */
export function readSeating({ opponents }: Rules, given: object): Seating | undefined {
  if (!opponents) return undefined;
  const schema = z.object({
    seat: z.literal([1, 2], mustBe('1 or 2')).nullish(),
    opponent: z.enum(opponents, mustBe(`one of ${opponents.join(', ')}`)).nullish(),
  });
  const { seat, opponent } = parseFields(schema, given);
  return { seat: seat ?? 1, opponent: opponent ?? RANDOM_OPPONENT };
}

/**
 * Plays the opponent's moves until it is the player's turn again, or the game is over.
 * `logged` are those that it made here before, so that going through a game again needs none of its thinking.
 */
export function playReplies(
  rules: Rules,
  seating: Seating | undefined,
  from: string,
  rng: Rng,
  logged: readonly string[] = [],
): { state: string; replies: string[] } {
  const replies: string[] = [];
  const fault = (text: string): ModuleFault => new ModuleFault(rules.module.kind, text);
  let state = from;
  while (seating && rules.status(state) === Status.Playing && rules.toMove(state) !== seating.seat) {
    if (replies.length === MAX_REPLIES) {
      throw fault('toMove: the opponent still has the move after 1,000 moves');
    }
    // However much the opponent draws, it takes one number from the game's own stream.
    const seed = rng.below(Number.MAX_SAFE_INTEGER);
    const action = logged.at(replies.length) ?? rules.choose(seating.opponent, state, openRng({ seed }));
    const next = rules.step(state, action, rng);
    if (next === undefined) throw fault(`step: it returned null for ${action}, which is one of the actions`);
    state = next;
    replies.push(action);
  }
  return { state, replies };
}
