import { z } from 'zod';
import { Notation } from '../../engine/notation';
import type { Status } from '../../engine/position';
import type { GameHistory } from '../../play/history';
import type { Pictures } from '../../play/pictures';
import type { StoredGame } from '../../play/stored-game';
import { maxReplayTurns } from '../../render/replay';

/** Those of a game's details that its marks depend on. */
const STANDING = z.object({ score: z.number(), seat: z.number(), opponent: z.string() }).partial();

/** What is kept of one game, for debugging and appeals. */
export interface Replay extends Readonly<z.output<typeof STANDING>> {
  readonly status: Status;
  readonly turn: number;
  /** As it was dealt. */
  readonly board: readonly string[];
  /** The keys that lead to the final position. Those that were undone are not among them. */
  readonly moves: string;
  /** A very long game's animation shows only so many turns. */
  readonly shownTurns: number;
  readonly svg: string;
}

export async function replayOf(
  game: StoredGame,
  { history, pictures }: { history: GameHistory; pictures: Pictures },
): Promise<Replay> {
  const { start, position, turn } = game;
  const shownTurns = Math.min(turn, maxReplayTurns(start));
  return {
    status: position.status,
    turn,
    ...STANDING.parse(game.definition.details(position)),
    board: (await history.positionAt(game, 0)).text(false).trimEnd().split('\n'),
    moves: await history.line(game, Notation.Keys),
    shownTurns,
    svg: await pictures.replay(game, 0, shownTurns),
  };
}
