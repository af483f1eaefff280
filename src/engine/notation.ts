import { invalid, quoteCharacter, type Refusal } from '../platform/errors';
import { formatCount } from '../platform/limits';
import type { ActionMove, Key } from './keys';
import { LIMITS } from './limits';
import { actionMove } from './line';

/**
 * How moves are written. It is never guessed, because `d` is right in `keys` and down in `lurd`.
 *
 * - `keys`: `w` `a` `s` `d`, `z` to undo, and in CHASER `q` to quit. A game with actions of its own takes
 *   those instead, with commas between them.
 * - `course` (Boxed In): each key followed by `1` for a push or `0`, as in `w0a1`.
 * - `lurd` (Boxed In): left, up, right, down, capitals for pushes, with run lengths and groups: `3r2(uL)`.
 */
export enum Notation {
  Keys = 'keys',
  Course = 'course',
  Lurd = 'lurd',
}

export function isSeparator(character: string): boolean {
  return character === ',' || character.trim() === '';
}

export function unknownCharacter(text: string, index: number, expected: string): Refusal {
  const found = quoteCharacter(text, index);
  return invalid(
    'moves',
    `unknown character ${found} at position ${index} (counting from 0); use ${expected}`,
  );
}

export function tooManyKeys(): Refusal {
  return invalid('moves', `holds more than ${formatCount(LIMITS.keysPerRequest)} keys; send them in parts`);
}

/** Reads the `keys` notation, in which `table` holds the keys that the game knows. */
export function parseKeys<K extends Key>(text: string, table: ReadonlyMap<string, K>): K[] {
  const keys: K[] = [];
  for (let index = 0; index < text.length; index++) {
    const key = table.get(text[index]);
    if (key !== undefined) keys.push(key);
    else if (!isSeparator(text[index])) {
      throw unknownCharacter(text, index, [...new Set(table.values())].join(' '));
    }
    if (keys.length > LIMITS.keysPerRequest) throw tooManyKeys();
  }
  return keys;
}

export const ACTION_RULE = '1 to 32 printable ASCII characters with no comma';

export function couldBeAction(text: string): boolean {
  return /^[ -+\--~]{1,32}$/.test(text) && text.trim() !== '';
}

/** Reads a game's own actions. Whether each is legal is for the rules to say when its turn comes. */
export function parseActions(text: string): ActionMove[] {
  const moves: ActionMove[] = [];
  for (const [written] of text.matchAll(/[^,]+/g)) {
    const action = couldBeAction(written) ? written : written.trim();
    if (action === '') continue;
    if (!couldBeAction(action)) {
      throw invalid(
        'moves',
        `move ${moves.length + 1} is no action. Each has ${ACTION_RULE}, and commas part them`,
      );
    }
    if (moves.push(actionMove(action)) > LIMITS.keysPerRequest) throw tooManyKeys();
  }
  return moves;
}
