import type { TimeLimit } from '../../../platform/http/wire';
import type { RoomRequest } from '../wire';
import type { Optimize } from './solution';

/**
 * A room, given as for a new game, and how hard to try.
 * @example {"level": "starter/3", "optimize": "moves"}
 */
export interface SolveRequest extends RoomRequest, TimeLimit {
  /** What to have the fewest of. The default is `any`. */
  optimize?: Optimize;
}

/**
 * The sort of level to make.
 * @example {"rows": 8, "cols": 8, "boxes": 2, "minMoves": 15, "maxMoves": 30, "seed": 1}
 */
export interface GenerateRequest {
  /**
   * The height, walls included: from 5 to 256.
   * @isInt
   */
  rows: number;
  /**
   * The width, walls included: from 5 to 256.
   * @isInt
   */
  cols: number;
  /**
   * From 1 to 10.
   * @isInt
   */
  boxes: number;
  /**
   * The lowest par that will do.
   * @isInt
   */
  minMoves: number;
  /**
   * The highest par that will do.
   * @isInt
   */
  maxMoves: number;
  /**
   * The same seed and settings give the same level within one `generatorVersion`. Without one, a seed is chosen.
   * @isLong
   * @minimum 0
   * @maximum 9007199254740991
   */
  seed?: number;
}

/** A new level. */
export interface GenerateResponse {
  /** Plain rows in the standard glyphs, joined by newlines. */
  xsb: string;
  /** The course's digits, row by row. */
  layout: string;
  /**
   * Its height.
   * @isInt
   */
  rows: number;
  /**
   * Its width.
   * @isInt
   */
  cols: number;
  /**
   * The proven fewest moves.
   * @isInt
   */
  par: number;
  /**
   * Makes this level again.
   * @isLong
   */
  seed: number;
  /**
   * Rises when a release changes what a seed makes.
   * @isInt
   */
  generatorVersion: number;
}
