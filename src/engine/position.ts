import type { Size } from './grid';
import type { Move } from './keys';

/** Which game this is. Later releases may add kinds, and so may a server's operator. */
export type GameKind = string;

/** How a game stands for its player. `closed` is an unfinished game whose attempt has ended. Later releases may add statuses. */
export enum Status {
  Playing = 'playing',
  Won = 'won',
  Lost = 'lost',
  Draw = 'draw',
  Quit = 'quit',
  Closed = 'closed',
}

/**
 * What one key did. `blocked` is no error, and also answers `z` with nothing to undo.
 * `skipped` marks keys after the one that ended the game. Later releases may add outcomes.
 */
export enum Outcome {
  Moved = 'moved',
  Pushed = 'pushed',
  Arrested = 'arrested',
  Blocked = 'blocked',
  Undone = 'undone',
  Quit = 'quit',
  Skipped = 'skipped',
}

export interface Step<P> {
  readonly position: P;
  readonly outcome: Outcome;
  /** What the move adds to the line: its key in a case that the game chooses, its action, or '' if it is not logged. */
  readonly logged: string;
}

/** One moment of one game, chance included. It never changes: a step gives a new position. */
export interface Position extends Size {
  readonly kind: GameKind;
  readonly status: Status;
  /** The player's cell, or OFF_GRID in a game that has no such piece. */
  readonly player: number;
  /** How many pieces a turn may move, which is what it costs to play. */
  readonly turnCost: number;
  /** Only where a position can outgrow its deal: about how much memory it takes. */
  readonly bytes?: number;

  /** The same move from the same position always gives the same step. Callers stop at the game's end. */
  step(move: Move): Step<Position>;
  /** The moves that are legal, as a request would send them. Callers stop at the game's end. */
  actions(): readonly string[];

  /** Full-width rows, one character to a cell. */
  board(): string[];
  /** The board as a console program prints it. */
  text(pad: boolean): string;

  /** Everything needed to start a game from here, for its definition's `load`. */
  saveDeal(): string;
  /** Only what moves can change, for `restore` on any position of the same game. */
  save(): string;
  restore(saved: string): Position;
}

/** A position whose steps keep its own type. */
export interface PositionOf<P> extends Position {
  step(move: Move): Step<P & Position>;
  restore(saved: string): P & Position;
}
