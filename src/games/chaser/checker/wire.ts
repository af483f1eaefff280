import type { PartsQuery } from '../../../engine/report';
import type { ChaserRun } from './run';

/**
 * Games that your console program played.
 * @example {
 *   "runs": [{"transcript": "P.T\n.#.\nEnergy: 5\nMove (WASD, Q): \n.PT\n.#.\nEnergy: 4\nMove (WASD, Q): ", "keys": "dq"}]
 * }
 */
export interface RunsRequest extends PartsQuery {
  /**
   * More and longer games give surer verdicts.
   * @minItems 1
   * @maxItems 500
   */
  runs: ChaserRun[];
}
