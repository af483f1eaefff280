/** A direction's key: `w` up, `a` left, `s` down, `d` right. */
export enum Direction {
  Up = 'w',
  Left = 'a',
  Down = 's',
  Right = 'd',
}

export enum ControlKey {
  Undo = 'z',
  Quit = 'q',
}

/** A key that the rules act on. Undo is the timeline's business. */
export type KeyMove = Direction | ControlKey.Quit;

/** One of a game's own actions, after a comma. So `,z` is never taken for an undo, and a line shows where each begins. */
export type ActionMove = `,${string}`;

export type Move = KeyMove | ActionMove;

export type Key = Move | ControlKey.Undo;

export const DIRECTIONS: readonly Direction[] = Object.values(Direction);

/** Looks keys up by their letter, in either case. */
export function keyTable<K extends Key>(keys: readonly K[]): ReadonlyMap<string, K> {
  return new Map(
    keys.flatMap((key): [string, K][] => [
      [key, key],
      [key.toUpperCase(), key],
    ]),
  );
}

export function isDirection(action: string): action is Direction {
  return DIRECTIONS.some((direction: string) => direction === action);
}
