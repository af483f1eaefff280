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

export type Key = Direction | ControlKey;

/** A key that the rules act on. Undo is the timeline's business. */
export type Move = Direction | ControlKey.Quit;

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

const MOVES = keyTable<Move>([...DIRECTIONS, ControlKey.Quit]);

/** The move behind one character of a logged line. */
export function moveOf(logged: string): Move {
  const move = MOVES.get(logged);
  if (move === undefined) throw new Error(`A logged line holds ${JSON.stringify(logged)}, which is no move.`);
  return move;
}
