import type { Notation } from '../engine/notation';

/**
 * Keys to press, in order.
 * @example {"moves": "d"}
 */
export interface MovesRequest {
  /**
   * From 1 to 100,000 keys, in either case. White space and commas are ignored.
   * CHASER takes at most 1,000,000 divided by its number of targets.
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
