// A line is a game's logged moves, joined: one character for each key, or a comma and its text for each action.
import { type ActionMove, ControlKey, DIRECTIONS, type KeyMove, keyTable, type Move } from './keys';

const KEY_MOVES = keyTable<KeyMove>([...DIRECTIONS, ControlKey.Quit]);

/** Stands before each of the opponent's replies, which are logged as part of the move that they answer. */
const REPLY = '\t';

export function actionMove(action: string, replies: readonly string[] = []): ActionMove {
  return `,${[action, ...replies].join(REPLY)}`;
}

/** The action or key that the player chose, then any replies. */
export function actionsIn(move: Move): string[] {
  return isAction(move) ? move.slice(1).split(REPLY) : [move];
}

function isAction(logged: string): logged is ActionMove {
  return logged.startsWith(',');
}

export function holdsActions(line: string): boolean {
  return line.includes(',');
}

function split(line: string): string[] {
  return holdsActions(line) ? (line.match(/,[^,]*|./g) ?? []) : Array.from(line);
}

/** The move behind one character of a line. */
export function keyMoveOf(logged: string): KeyMove {
  const move = KEY_MOVES.get(logged);
  if (move === undefined) throw new Error(`A logged line holds ${JSON.stringify(logged)}, which is no move.`);
  return move;
}

export function movesOf(line: string): Move[] {
  return split(line).map((logged) => (isAction(logged) ? logged : keyMoveOf(logged)));
}

/** As `slice`, counting moves. */
export function sliceLine(line: string, from: number, to: number): string {
  return holdsActions(line) ? split(line).slice(from, to).join('') : line.slice(from, to);
}

/** The player's own moves, as a request would send them. */
export function writeLine(line: string): string {
  return line.replace(/^,|\t[^,]*/g, '');
}
