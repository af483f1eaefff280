import { plural } from '../engine/feedback';
import { ControlKey, type Key } from '../engine/keys';
import { LIMITS } from '../engine/limits';
import type { Notation } from '../engine/notation';
import { type Outcome, Status } from '../engine/position';
import { type Pausable, START, Timeline } from '../engine/timeline';
import { ErrorCode, forbidden, invalid, Refusal } from '../platform/errors';
import { formatCount } from '../platform/limits';
import { GameAction, type GameChange } from './records';
import { StoredGame } from './stored-game';

/** What a caller asks of a game. */
export type GameCommand =
  | { readonly action: GameAction.Moves; readonly moves: string; readonly notation: Notation }
  | { readonly action: GameAction.Undo | GameAction.Redo; readonly steps: number }
  | { readonly action: GameAction.Restart };

/** A command that the game allows, with the stretch of the line that it needs loaded. */
export interface Plan {
  readonly action: GameAction;
  readonly input: string;
  readonly keys: readonly Key[];
  /** Undefined where the current position is all that it needs. */
  readonly visits?: { readonly from: number; readonly to: number };
}

export interface CommandResult {
  readonly game: StoredGame;
  readonly outcomes: Outcome[];
  readonly change: GameChange;
}

export function planCommand(game: StoredGame, command: GameCommand): Plan {
  if (game.head.version >= LIMITS.requestsPerGame) throw limitReached(LIMITS.requestsPerGame, 'requests');
  if (command.action === GameAction.Moves) {
    return planMoves(game, game.definition.parseMoves(command.moves, command.notation));
  }

  if (game.forbidsRewind) throw noRewind(game);
  if (game.isGraded && game.status !== Status.Playing) throw gameOver(game);
  if (command.action === GameAction.Restart) return { action: command.action, input: '', keys: [] };

  const { step, length } = game.head.cursor;
  const isUndo = command.action === GameAction.Undo;
  const available = isUndo ? step : length - step;
  if (command.steps > available) {
    const detail = `Cannot ${command.action} ${command.steps}: the number of moves to ${command.action} is ${available}.`;
    throw new Refusal(isUndo ? ErrorCode.NothingToUndo : ErrorCode.NothingToRedo, detail);
  }
  const to = isUndo ? step - command.steps : step + command.steps;
  return { action: command.action, input: String(command.steps), keys: [], visits: { from: to, to } };
}

function planMoves(game: StoredGame, keys: readonly Key[]): Plan {
  if (keys.length === 0) throw invalid('moves', 'holds no key; send at least one');
  const most = Math.floor(LIMITS.targetStepsPerRequest / game.start.turnCost);
  if (keys.length > most) {
    const limit = 'holds too many keys for a game of this size';
    throw invalid('moves', `${limit}; send this game up to ${formatCount(most)} keys a request`);
  }
  const undos = keys.filter((key) => key === ControlKey.Undo).length;
  if (undos > 0 && game.forbidsRewind) throw noRewind(game);
  if (keys.length > 1 && game.isDrill) {
    throw invalid('moves', 'holds more than one key; a drill takes one a request');
  }
  if (game.status !== Status.Playing) throw gameOver(game);
  if (keys.length > (game.keysLeft ?? Infinity)) throw outOfKeys(game, keys.length);
  if (game.head.keysSent + keys.length > LIMITS.keysPerGame) throw limitReached(LIMITS.keysPerGame, 'keys');

  const { step, length } = game.head.cursor;
  const visits = undos > 0 || step < length ? { from: step - undos, to: step } : undefined;
  return { action: GameAction.Moves, input: keys.join(''), keys, visits };
}

/** `timeline` stands at the game's head, and holds the checkpoints that the plan visits. */
export function* applyCommand(
  game: StoredGame,
  plan: Plan,
  timeline: Timeline,
  at: number,
): Pausable<CommandResult> {
  const { action, input, keys, visits } = plan;
  const { origin, start } = game;
  const line =
    action === GameAction.Restart
      ? new Timeline({ start, interval: origin.interval, cursor: START })
      : timeline;
  if (action !== GameAction.Moves && visits) yield* line.seeking(visits.to);
  const outcomes = yield* line.playing(keys);

  const head = {
    version: game.head.version + 1,
    cursor: line.cursor,
    keysSent: game.head.keysSent + keys.length,
    closed: false,
    updatedAt: at,
  };
  const next = new StoredGame(origin, head, start, line.position);
  return {
    game: next,
    outcomes,
    change: { record: next.toRecord(), action, input, checkpoints: line.newCheckpoints() },
  };
}

/** Ends an unfinished game along with its attempt. */
export function closeGame(game: StoredGame, at: number): GameChange {
  const head = { ...game.head, version: game.head.version + 1, closed: true, updatedAt: at };
  return { record: { ...game.toRecord(), head }, action: GameAction.Close, input: '', checkpoints: [] };
}

export function gameOver(game: StoredGame): Refusal {
  const advice = game.isGraded ? 'A graded result is final.' : 'Undo, restart, or start a new game.';
  return new Refusal(ErrorCode.GameOver, `This game is over (${game.status}). ${advice}`);
}

function noRewind({ definition, isDrill }: StoredGame): Refusal {
  if (isDrill) return forbidden('A drill allows no undo, redo or restart. Start a new attempt to try again.');
  return forbidden(
    `A graded ${definition.title} game allows no undo, redo or restart, since they would show the future, or what is hidden.`,
  );
}

function outOfKeys({ head, keysLeft = 0 }: StoredGame, sent: number): Refusal {
  const limit = `This game accepts ${plural(head.keysSent + keysLeft, 'key')} in all, and has ${keysLeft} left.`;
  return new Refusal(ErrorCode.OutOfKeys, `${limit} You sent ${sent}, so nothing was played.`);
}

function limitReached(limit: number, what: string): Refusal {
  return new Refusal(
    ErrorCode.InvalidInput,
    `A game takes at most ${formatCount(limit)} ${what}. Start a new game.`,
  );
}
