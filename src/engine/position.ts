import type { Size } from './grid';
import type { Direction, Key, Move } from './keys';
import type { Notation } from './notation';
import type { Motion, Scene } from './scene';

/** Which game this is. Later releases may add kinds. */
export enum GameKind {
  BoxedIn = 'boxed-in',
  Chaser = 'chaser',
}

/** How a game stands. `closed` is an unfinished game whose attempt has ended. Later releases may add statuses. */
export enum Status {
  Playing = 'playing',
  Won = 'won',
  Lost = 'lost',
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
  /** What the move adds to the line: its key, in a case that the game chooses, or '' if it is not logged. */
  readonly logged: string;
}

/** One moment of one game, chance included. It never changes: a step gives a new position. */
export interface Position extends Size {
  readonly kind: GameKind;
  readonly status: Status;
  /** The player's cell. */
  readonly player: number;
  /** How many pieces a turn may move, which is what it costs to play. */
  readonly turnCost: number;

  /** The same move from the same position always gives the same step. Callers stop at the game's end. */
  step(move: Move): Step<Position>;
  isBlocked(direction: Direction): boolean;

  /** Full-width rows in the course's glyphs. */
  board(): string[];
  /** What the course's own program prints. */
  text(pad: boolean): string;
  scene(): Scene;
  /** How the pieces move on `move`, in an order in which no two ever share a cell. */
  motions(move: Move): Motion[];

  /** Everything needed to start a game from here, for `Rules.loadDeal`. */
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

/** What a game provides beyond its positions. */
export interface Rules {
  /** Stored with each game, so that a change of rules can leave old games as they were. */
  readonly version: number;
  loadDeal(deal: string): Position;
  parseMoves(text: string, notation: Notation): Key[];
  formatLine(line: string, notation: Notation): string;
}
