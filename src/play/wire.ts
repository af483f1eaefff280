import { type Point, pointOf } from '../engine/grid';
import type { Direction } from '../engine/keys';
import type { GameKind, Outcome, Status } from '../engine/position';
import { BoxedIn } from '../games/boxed-in/rules/position';
import { Chaser } from '../games/chaser/rules/position';
import type { TargetMovement } from '../games/chaser/rules/turn';
import { type Paged, timeOf } from '../platform/http/wire';
import type { GameAction, HistoryRecord } from './records';
import type { StoredGame } from './stored-game';

/** The part of a game that only Boxed In has. */
export interface BoxedInDetails {
  /** The room in the course's digits, row by row. */
  layout: string;
  /**
   * How many of the logged moves pushed a box.
   * @isInt
   */
  pushes: number;
  /**
   * Targets that hold no box.
   * @isInt
   */
  targetsLeft: number;
}

/** The part of a game that only CHASER has. */
export interface ChaserDetails {
  /**
   * Falls by 1 each turn and rises by 10 for an arrest. The game is lost at 0.
   * @isInt
   */
  energy: number;
  /**
   * Targets not yet arrested.
   * @isInt
   */
  targetsLeft: number;
  /** Where they are, in the order in which they move. */
  targets: Point[];
  /** How they pick a cell. */
  targetMovement: TargetMovement;
  /**
   * Deals this same game again. A graded game has none.
   * @isLong
   */
  seed?: number;
}

/** A game as anyone with its watch id sees it. */
export interface WatchedGame {
  /** Gives a read-only view to anyone who holds it, so it is safe to share. */
  watchId: string;
  /** Which game this is. */
  kind: GameKind;
  /** How it stands. */
  status: Status;
  /**
   * Starts at 0 and rises by 1 with each accepted request, undo included. It is also the `ETag`.
   * @isInt
   */
  version: number;
  /**
   * The logged moves that led here. CHASER logs blocked moves, and Boxed In does not.
   * @isInt
   */
  turn: number;
  /**
   * The board's height.
   * @isInt
   */
  rows: number;
  /**
   * The board's width.
   * @isInt
   */
  cols: number;
  /** Full-width rows in the course's glyphs. */
  board: string[];
  /** Where the player stands. */
  player: Point;
  /** The directions that are not blocked. Empty once the game is over. */
  legalMoves: Direction[];
  /** Whether `/undo` would succeed. */
  canUndo: boolean;
  /** Whether `/redo` would succeed. */
  canRedo: boolean;
  /** Only in Boxed In. */
  boxedIn?: BoxedInDetails;
  /** Only in CHASER. */
  chaser?: ChaserDetails;
}

/**
 * A game of either kind.
 * @example {
 *   "id": "3mXbR0Zq8kT1vYcW5nLd7A", "watchId": "pQ2sH9uJ4eKx6BfN0aGz1w", "kind": "boxed-in", "status": "playing",
 *   "version": 1, "turn": 1, "rows": 5, "cols": 7, "board": ["#######", "#     #", "# XO *#", "#     #", "#######"],
 *   "player": {"row": 2, "col": 2}, "legalMoves": ["w", "a", "s", "d"], "canUndo": true, "canRedo": false,
 *   "boxedIn": {"layout": "11111111000001105302110000011111111", "pushes": 0, "targetsLeft": 1}
 * }
 */
export interface Game extends WatchedGame {
  /** Names the game in every route. Whoever knows an anonymous game's id can play it, so share `watchId` instead. */
  id: string;
  /** Only in a graded game: the attempt that it belongs to. */
  attemptId?: string;
  /** Only in the answer to `/moves`: what each key did. */
  outcomes?: Outcome[];
}

/** A page of games, oldest first. */
export interface GameList extends Paged {
  /** The games. */
  items: Game[];
}

/** One accepted request. */
export interface HistoryEntry {
  /**
   * The version that it led to.
   * @isInt
   */
  version: number;
  /** What it did. */
  action: GameAction;
  /** For `moves`, every key in the `keys` notation. For `undo` and `redo`, the number of steps. Otherwise empty. */
  input: string;
  /**
   * When it was accepted.
   * @format date-time
   */
  at: string;
}

/** A page of a game's requests, oldest first. */
export interface HistoryList extends Paged {
  /** The requests. */
  items: HistoryEntry[];
}

export function presentWatched(game: StoredGame): WatchedGame {
  const { origin, position } = game;
  return {
    watchId: origin.watchId,
    kind: origin.kind,
    status: game.status,
    version: game.head.version,
    turn: game.turn,
    rows: position.rows,
    cols: position.cols,
    board: position.board(),
    player: pointOf(position.player, position.cols),
    legalMoves: game.legalMoves,
    canUndo: game.canUndo,
    canRedo: game.canRedo,
    boxedIn: position instanceof BoxedIn ? boxedInDetails(position) : undefined,
    chaser: position instanceof Chaser ? chaserDetails(position) : undefined,
  };
}

export function presentGame(game: StoredGame, outcomes?: Outcome[]): Game {
  const { id, attemptId } = game.origin;
  return { id, ...presentWatched(game), attemptId: attemptId ?? undefined, outcomes };
}

export function presentHistory({ version, action, input, at }: HistoryRecord): HistoryEntry {
  return { version, action, input, at: timeOf(at) };
}

function boxedInDetails(position: BoxedIn): BoxedInDetails {
  return { layout: position.room().layout, pushes: position.pushes, targetsLeft: position.targetsLeft };
}

function chaserDetails({ field, state }: Chaser): ChaserDetails {
  return {
    energy: state.energy,
    targetsLeft: state.targets.length,
    targets: state.targets.map((cell) => pointOf(cell, field.cols)),
    targetMovement: field.targetMovement,
    seed: 'seed' in field.randomSeed ? field.randomSeed.seed : undefined,
  };
}
