import type { Notation } from '../engine/notation';
import type { BoardFormat } from './pictures';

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
