import type { GameDefinition, GameSettings } from '../engine/game-definition';
import { OFF_GRID, type Point, pointOf } from '../engine/grid';
import { type Direction, isDirection } from '../engine/keys';
import { writeLine } from '../engine/line';
import type { GameKind, Outcome, Status } from '../engine/position';
import type { Label, Scene } from '../engine/scene';
import type { AddedGameDetails } from '../games/added/wire';
import type { BoxedInDetails } from '../games/boxed-in/wire';
import type { ChaserDetails } from '../games/chaser/wire';
import { type Paged, timeOf } from '../platform/http/wire';
import { maxReplayTurns } from '../render/replay';
import type { GameAction, HistoryRecord } from './records';
import type { StoredGame } from './stored-game';

// A hint for any game has this name in the OpenAPI file, and so in generated clients.
export type { BoxedInHint } from '../games/boxed-in/solver/hint';

/** A game as anyone with its watch id sees it. */
export interface WatchedGame {
  /** Gives a read-only view to anyone who holds it, so it is safe to share. */
  watchId: string;
  /** Which game this is. */
  kind: GameKind;
  /** How it stands, for the player's seat. */
  status: Status;
  /**
   * Starts at 0 and rises by 1 with each accepted request, undo included. It is also the `ETag`.
   * @isInt
   */
  version: number;
  /**
   * The logged moves that led here. CHASER logs blocked moves, and the other games do not.
   * An opponent's reply is part of the move that it answers.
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
  /** Full-width rows, one character to a cell. */
  board: string[];
  /** Where the player stands. It is row -1, col -1 in a game that has no such piece. */
  player: Point;
  /** The moves that are legal now, each as `/moves` takes it. Empty once the game is over, or has no keys left. */
  actions: string[];
  /** Those of `actions` that are direction keys. */
  legalMoves: Direction[];
  /** Only in a game that has them: the short texts on its cells. */
  labels?: Label[];
  /** Only in a game that has one. More is better for the player's seat. */
  score?: number;
  /**
   * Only in a game for two: the player's seat, 1 or 2.
   * @isInt
   */
  seat?: number;
  /** Only in a game for two: whom the server plays in the other seat. */
  opponent?: string;
  /** Only in a game for two that hides nothing: the opponent's moves since the player's last. */
  replies?: string[];
  /**
   * Only in a graded game whose task has `maxKeys`: how many more keys it accepts.
   * @isInt
   */
  keysLeft?: number;
  /** Whether `/undo` would succeed. */
  canUndo: boolean;
  /** Whether `/redo` would succeed. */
  canRedo: boolean;
  /** Only in Boxed In. */
  boxedIn?: BoxedInDetails;
  /** Only in CHASER. */
  chaser?: ChaserDetails;
  /** Only in an added game. */
  details?: AddedGameDetails;
  /** Only with `scene=true`: how to draw it. */
  scene?: Scene;
  /**
   * Only with `scene=true`: how many turns one `/replay` can show.
   * @isInt
   */
  maxReplayTurns?: number;
}

/**
 * A game of any kind.
 * @example {
 *   "id": "3mXbR0Zq8kT1vYcW5nLd7A", "watchId": "pQ2sH9uJ4eKx6BfN0aGz1w", "kind": "boxed-in", "status": "playing",
 *   "version": 1, "turn": 1, "rows": 5, "cols": 7, "board": ["#######", "#     #", "# XO *#", "#     #", "#######"],
 *   "player": {"row": 2, "col": 2}, "actions": ["w", "a", "s", "d"], "legalMoves": ["w", "a", "s", "d"],
 *   "canUndo": true, "canRedo": false,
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
  /** For `moves`, every move in the `keys` notation. For `undo` and `redo`, the number of steps. Otherwise empty. */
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

/** A game that this server runs. */
export interface Kind {
  /** Its name in routes, as in `POST /v1/{kind}/games`. */
  kind: GameKind;
  /** Its name for people. */
  title: string;
  /** What to do in it. */
  description: string;
  /** What a new game may be given, each with its default. Boxed In has none, as it is given a room. */
  settings: GameSettings;
  /**
   * 1, or 2 if the server takes the other seat.
   * @isInt
   */
  players: number;
  /** Those whom the server can play in the other seat. Empty in a game for one. */
  opponents: string[];
  /** Whether its moves are actions of its own, with commas between them, and not the keys `w`, `a`, `s` and `d`. */
  hasOwnActions: boolean;
  /** Whether it can have hints. A course may still close them. */
  hasHints: boolean;
}

/** A page of the games that this server runs. */
export interface KindList extends Paged {
  /** The games, the built-in ones first. */
  items: Kind[];
}

const NOWHERE: Point = { row: -1, col: -1 };

export function presentWatched(game: StoredGame, withScene = false): WatchedGame {
  const { origin, position, definition, actions } = game;
  return {
    watchId: origin.watchId,
    kind: origin.kind,
    status: game.status,
    version: game.head.version,
    turn: game.turn,
    rows: position.rows,
    cols: position.cols,
    board: position.board(),
    player: position.player === OFF_GRID ? NOWHERE : pointOf(position.player, position.cols),
    actions: [...actions],
    legalMoves: actions.filter(isDirection),
    keysLeft: game.keysLeft,
    canUndo: game.canUndo,
    canRedo: game.canRedo,
    ...definition.details(position),
    scene: withScene ? definition.scene(position) : undefined,
    maxReplayTurns: withScene ? maxReplayTurns(game.start) : undefined,
  };
}

export function presentGame(game: StoredGame, withScene = false, outcomes?: Outcome[]): Game {
  const { id, attemptId } = game.origin;
  return { id, ...presentWatched(game, withScene), attemptId: attemptId ?? undefined, outcomes };
}

export function presentKind(definition: GameDefinition): Kind {
  const { kind, title, description, settings = {}, opponents, hasOwnActions = false } = definition;
  return {
    kind,
    title,
    description,
    settings,
    players: opponents ? 2 : 1,
    opponents: [...(opponents ?? [])],
    hasOwnActions,
    hasHints: definition.whyNoHints === undefined,
  };
}

export function presentHistory({ version, action, input, at }: HistoryRecord): HistoryEntry {
  return { version, action, input: writeLine(input), at: timeOf(at) };
}
