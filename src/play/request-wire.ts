import type { Notation } from '../engine/notation';
import type { GameKind, Status } from '../engine/position';
import type { PageQuery } from '../platform/http/wire';
import type { BoardFormat } from './pictures';

/**
 * Moves to make, in order.
 * @example {"moves": "d"}
 */
export interface MovesRequest {
  /**
   * From 1 to 100,000 keys, in either case. White space and commas are ignored.
   * A game with `actions` of its own takes those instead, with commas between them, as in `N3,E0`.
   * CHASER takes at most 1,000,000 divided by its number of targets, and an added game with a large state takes fewer too.
   */
  moves: string;
  /** How `moves` is written. The default is `keys`. */
  notation?: Notation;
}

/**
 * How far to go.
 * @example {"steps": 1}
 */
export interface StepsRequest {
  /**
   * The number of logged moves. The default is 1.
   * @isInt
   * @minimum 1
   */
  steps?: number;
}

export interface GamesQuery extends PageQuery {
  /** Only the games of this kind. */
  kind?: GameKind;
  /** Only the games that have this status now. */
  status?: Status;
}

// Pages add a parameter of their own to make an <img> load again, so the pictures let unknown ones through.

export interface BoardQuery {
  [other: string]: unknown;
  /** The default is `text`. */
  format?: BoardFormat;
  /**
   * An earlier turn to show, from 0. The default is the current one.
   * @isInt
   * @minimum 0
   */
  turn?: number;
  /** Keeps the trailing spaces of Boxed In's text. The default is false. */
  pad?: boolean;
}

export interface SceneQuery {
  /**
   * An earlier turn to show, from 0. The default is the current one.
   * @isInt
   * @minimum 0
   */
  turn?: number;
}

export interface LineQuery {
  /** The default is `keys`. */
  notation?: Notation;
}

export interface ReplayQuery {
  [other: string]: unknown;
  /**
   * The turn to start at. The default is 0.
   * @isInt
   * @minimum 0
   */
  from?: number;
  /**
   * The turn to stop at. The default is the current one.
   * @isInt
   * @minimum 0
   */
  to?: number;
}
