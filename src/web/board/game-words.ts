// What Play and Watch both say of an added game.

import type { WatchedGame } from '../api/types.js';

/** A graded game has none, and one that hides something has none until it is over. */
export function seedOf({ details }: WatchedGame): number | undefined {
  return typeof details?.seed === 'number' ? details.seed : undefined;
}

export function seatWords({ seat, opponent }: WatchedGame): string | undefined {
  return opponent && `Player ${seat ?? 1} against ${opponent}`;
}

export function replyWords({ replies = [] }: WatchedGame): string | undefined {
  return replies.length > 0 ? `The opponent played ${replies.join(', ')}.` : undefined;
}
