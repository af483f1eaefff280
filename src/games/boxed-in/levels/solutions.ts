import { LIMITS } from '../../../engine/limits';
import { isSeparator, Notation } from '../../../engine/notation';
import { Outcome, Status } from '../../../engine/position';
import { formatLine, parseLurd } from '../rules/notation';
import { BoxedIn } from '../rules/position';
import type { Room } from '../rules/room';
import { expandRunLengths } from '../rules/run-length';
import type { LimitedCounter } from './budget';

const MOVES_AT_A_TIME = 4096;
const SAVED_POSITION = '*';

/** Jumps mark play in reverse, and braces a change of person. */
const NOT_FORWARD = /[[\]{}]/;

/** The distinct move lists that win, in plain `lurd` with capitals for pushes. */
export function winningSolutions(room: Room, moveLists: readonly string[], moves: LimitedCounter): string[] {
  if (moveLists.length === 0) return [];
  const start = BoxedIn.fromRoom(room);
  if (start.status === Status.Won) return [];
  const solutions = new Set<string>();
  for (const list of moveLists) {
    const solution = replayToWin(start, expandMoves(list, moves));
    if (solution !== undefined) solutions.add(solution);
  }
  return [...solutions];
}

/** The list's letters, or none if it cannot be played. */
function expandMoves(list: string, moves: LimitedCounter): string {
  if (NOT_FORWARD.test(list)) return '';
  const isIgnored = (character: string): boolean => character === SAVED_POSITION || isSeparator(character);
  const expansion = expandRunLengths(list, LIMITS.keysPerGame, isIgnored);
  const letters = 'text' in expansion ? expansion.text : '';
  moves.spend(letters.length);
  return letters;
}

/** A blocked move shows that the list belongs to another board. */
function replayToWin(start: BoxedIn, letters: string): string | undefined {
  let position = start;
  const line: string[] = [];
  for (let from = 0; from < letters.length; from += MOVES_AT_A_TIME) {
    for (const direction of parseLurd(letters.slice(from, from + MOVES_AT_A_TIME))) {
      const step = position.step(direction);
      if (step.outcome === Outcome.Blocked) return undefined;
      position = step.position;
      line.push(step.logged);
      if (position.status === Status.Won) return formatLine(line.join(''), Notation.Lurd);
    }
  }
  return undefined;
}
