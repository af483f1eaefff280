// Plays a stored game ahead in this process, to know what the server should answer.
import { Notation } from '../../src/engine/notation';
import type { Position } from '../../src/engine/position';
import { gameDefinition } from '../../src/games';
import { StoredGame } from '../../src/play/stored-game';
import { seededRandom } from '../support/random';
import type { TestServer } from '../support/server';

export async function startOf({ services }: TestServer, gameId: string) {
  return StoredGame.fromRecord(await services.store.games.find(gameId)).start;
}

/** The step that one of a position's `actions` makes. */
export function stepOf(position: Position, action: string) {
  const [move] = gameDefinition(position.kind).parseMoves(action, Notation.Keys);
  return { action, ...position.step(move) };
}

/** Up to `count` legal moves, to the end of the game at most. Each is one of those that `rank` puts highest. */
export function lineFrom(start: Position, count: number, rank: (position: Position) => number) {
  const random = seededRandom(1);
  const line: ReturnType<typeof stepOf>[] = [];
  for (let at = start; line.length < count && at.status === 'playing'; at = line.at(-1).position) {
    const steps = at.actions().map((action) => stepOf(at, action));
    const ranks = steps.map(({ position }) => rank(position));
    line.push(random.pick(steps.filter((_, index) => ranks[index] === Math.max(...ranks))));
  }
  return line;
}
