import type { PlayedGame } from './game-definition';
import { type Hint, SolveStatus } from './hint';
import type { Move } from './keys';
import { movesOf, writeLine } from './line';
import { type PositionOf, Status } from './position';
import { Timeline } from './timeline';

// A breadth-first search that needs nothing but a game's rules, and so suits any small game.

/** A position that can tell whether it has been seen before. */
export interface Searchable<P> extends PositionOf<P> {
  readonly identity: string;
  /** Every move that may be legal. */
  movesToTry(): readonly Move[];
}

export interface SearchLimits {
  readonly isOutOfTime: () => boolean;
  readonly maxPositions?: number;
}

export interface SearchResult {
  readonly status: SolveStatus;
  /** A shortest way to the win. Empty unless the status is `solved`. */
  readonly keys: readonly Move[];
}

/** A way from the start, last key first. */
interface Way {
  readonly key: Move;
  readonly before?: Way;
}

const MAX_BYTES = 96 * 1024 * 1024;
const BYTES_PER_POSITION = 250;
/** A longer line takes too long to replay, and gets no count of undos. */
const MAX_REPLAYED_MOVES = 10_000;

export function shortestWin<P extends Searchable<P>>(
  start: P,
  { isOutOfTime, maxPositions = Infinity }: SearchLimits,
): SearchResult {
  if (start.status === Status.Won) return { status: SolveStatus.Solved, keys: [] };
  const seen = new Set([start.identity]);
  let bytes = 0;
  let frontier: { position: P; way?: Way }[] = start.status === Status.Playing ? [{ position: start }] : [];
  while (frontier.length > 0) {
    const next: typeof frontier = [];
    for (const { position: from, way: before } of frontier) {
      if (seen.size > maxPositions || bytes > MAX_BYTES || isOutOfTime()) {
        return { status: SolveStatus.GaveUp, keys: [] };
      }
      for (const key of from.movesToTry()) {
        const { position } = from.step(key);
        if (position.status === Status.Won) {
          return { status: SolveStatus.Solved, keys: keysOf({ key, before }) };
        }
        const { identity } = position;
        if (position.status !== Status.Playing || seen.has(identity)) continue;
        seen.add(identity);
        bytes += BYTES_PER_POSITION + 2 * identity.length;
        next.push({ position, way: { key, before } });
      }
    }
    frontier = next;
  }
  return { status: SolveStatus.Unsolvable, keys: [] };
}

function keysOf(last: Way): Move[] {
  const keys: Move[] = [];
  for (let way: Way | undefined = last; way; way = way.before) keys.push(way.key);
  return keys.reverse();
}

/** Each hint is on a shortest way, so following them cannot go round in a circle. */
export function hintBySearch<P extends Searchable<P>>(game: PlayedGame<P>, limits: SearchLimits): Hint {
  const { status, keys } = shortestWin(game.position, limits);
  if (status === SolveStatus.Solved) {
    return { status, key: keys.length > 0 ? writeLine(keys[0]) : null, movesLeft: keys.length };
  }
  return {
    status,
    key: null,
    undos: status === SolveStatus.Unsolvable ? fewestUndos(game, limits) : undefined,
  };
}

/** A game that cannot be won stays so, which lets the last winnable turn be found by halving. */
function fewestUndos<P extends Searchable<P>>(
  { start, line }: PlayedGame<P>,
  limits: SearchLimits,
): number | undefined {
  const moves = movesOf(line);
  if (moves.length > MAX_REPLAYED_MOVES) return undefined;
  const timeline = Timeline.from(start);
  timeline.play(moves);
  let [winnable, lost] = [-1, moves.length];
  while (lost - winnable > 1) {
    const turn = (winnable + lost) >> 1;
    timeline.seek(turn);
    const { status } = shortestWin(timeline.position, limits);
    if (status === SolveStatus.GaveUp) return undefined;
    if (status === SolveStatus.Solved) winnable = turn;
    else lost = turn;
  }
  return winnable < 0 ? undefined : moves.length - winnable;
}
