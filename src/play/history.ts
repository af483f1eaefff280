import { splitRows } from '../engine/grid';
import { holdsActions, sliceLine } from '../engine/line';
import type { Notation } from '../engine/notation';
import type { Position } from '../engine/position';
import { type Checkpoint, checkpointsFor, type Span } from '../engine/timeline';
import { invalid, notFound } from '../platform/errors';
import { mapEach, nextSlice } from '../platform/slices';
import type { GameHead } from './records';
import type { Referee } from './referee';
import type { GameStore } from './store';
import { StoredGame } from './stored-game';

/** A checkpoint's size grows with its interval, so a slice of so many moves is about as long for any game. */
const MOVES_PER_SLICE = 16_384;

/** Reads the past of a game from its checkpoints. */
export class GameHistory {
  constructor(
    private readonly store: GameStore,
    private readonly referee: Referee,
  ) {}

  /** With no turn, the current position. */
  async positionAt(game: StoredGame, turn: number | undefined, field = 'turn'): Promise<Position> {
    if (turn === undefined) return game.position;
    if (turn > game.turn) throw invalid(field, `must be from 0 to ${game.turn}, the game's current turn`);
    return this.referee.seek(game, turn, await this.checkpoints(game, turn, turn));
  }

  /** The game as it stood at an earlier head. */
  async rewind({ origin, start }: StoredGame, head: GameHead): Promise<StoredGame> {
    const { step } = head.cursor;
    const earlier = new StoredGame(origin, head, start, start);
    const position = await this.referee.seek(earlier, step, await this.checkpoints(earlier, step, step));
    return new StoredGame(origin, head, start, position);
  }

  /** The logged moves from step `from` to step `to`: by default, all that led to the current position. */
  async moves({ origin, head }: StoredGame, from = 0, to = head.cursor.step): Promise<string> {
    const base = from - (from % origin.interval);
    const span = checkpointsFor(head.cursor, origin.interval, base + origin.interval, to);
    const parts = await readSpan(span, origin.interval, (part) =>
      this.store.checkpointMoves(origin, head.version, part),
    );
    return sliceLine(parts.join('') + head.cursor.tail, from - base, to - base);
  }

  /** All the logged moves, in a notation. */
  async line(game: StoredGame, notation: Notation): Promise<string> {
    const moves = await this.moves(game);
    const slices = moves === '' || holdsActions(moves) ? [moves] : splitRows(moves, MOVES_PER_SLICE);
    return (await mapEach(slices, (slice) => game.definition.formatLine(slice, notation))).join('');
  }

  /** What a timeline needs in order to visit the steps `from` to `to`. */
  checkpoints({ origin, head }: StoredGame, from: number, to: number): Promise<Checkpoint[]> {
    const span = checkpointsFor(head.cursor, origin.interval, from, to);
    return readSpan(span, origin.interval, (part) => this.store.checkpoints(origin, head.version, part));
  }
}

/** Reads a row for each checkpoint of the span, a slice at a time. */
async function readSpan<Row>(
  span: Span | undefined,
  interval: number,
  read: (part: Span) => Promise<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  if (!span) return rows;
  const count = Math.ceil(MOVES_PER_SLICE / interval);
  for (let first = span.first; first <= span.last; first += count * interval) {
    if (first > span.first) await nextSlice();
    const last = Math.min(span.last, first + (count - 1) * interval);
    const slice = await read({ first, last });
    // Checkpoints go missing only when the game was deleted after its head was read.
    if (slice.length <= (last - first) / interval) throw notFound('such game any more');
    rows.push(...slice);
  }
  return rows;
}
