import type { Point } from '../../engine/grid';
import type { TargetMovement } from './rules/turn';

/**
 * A CHASER game's settings, all optional.
 * @example {"seed": 42}
 */
export interface ChaserRequest {
  /**
   * The board's height. The default is 10.
   * @isInt
   * @minimum 1
   * @maximum 256
   */
  rows?: number;
  /**
   * The board's width. The default is 10.
   * @isInt
   * @minimum 1
   * @maximum 256
   */
  cols?: number;
  /**
   * The default is 15. Obstacles and targets together must leave a cell for the player.
   * @isInt
   * @minimum 0
   */
  obstacles?: number;
  /**
   * The default is 5.
   * @isInt
   * @minimum 1
   * @maximum 1000
   */
  targets?: number;
  /**
   * Rows of equal length to start from, in place of the four settings above:
   * `.` empty, `#` obstacle, `T` target, and one `P` for the player.
   * @maxItems 256
   */
  board?: string[];
  /**
   * The energy to start with. The default is 20.
   * @isInt
   * @minimum 2
   * @maximum 1000000
   */
  energy?: number;
  /**
   * The same seed and settings give the same game in every release. Without one, a seed below 2^31 is chosen.
   * @isLong
   * @minimum 0
   * @maximum 9007199254740991
   */
  seed?: number;
  /** How targets pick a cell. The default is `neighbours`. */
  targetMovement?: TargetMovement;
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
