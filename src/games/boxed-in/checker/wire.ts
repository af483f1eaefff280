import type { PartsQuery } from '../../../engine/report';
import type { FunctionAnswer, FunctionCase } from './types';

export interface BoxQuery {
  /**
   * Columns, edges included.
   * @isInt
   * @minimum 1
   * @maximum 256
   * @example 12
   */
  width: number;
  /**
   * Rows, edges included.
   * @isInt
   * @minimum 1
   * @maximum 256
   * @example 5
   */
  height: number;
}

export interface CasesQuery {
  /**
   * The same seed gives the same cases. Without one, a seed is chosen.
   * @isLong
   * @minimum 0
   * @maximum 9007199254740991
   */
  seed?: number;
}

/** Inputs to try your functions on. */
export interface CaseList {
  /**
   * Deals these cases again.
   * @isLong
   */
  seed: number;
  /** Some for each part of the marks. */
  cases: FunctionCase[];
}

/**
 * What your functions made of some inputs.
 * @example {
 *   "answers": [{"function": "MakeBox", "input": {"width": 3, "height": 3}, "output": {"text": "###\n#X#\n###\n"}}],
 *   "parts": "make-box=10"
 * }
 */
export interface AnswersRequest extends PartsQuery {
  /**
   * Any cases, dealt or your own, each with its output.
   * @maxItems 5000
   */
  answers: FunctionAnswer[];
}
