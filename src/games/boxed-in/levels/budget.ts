import { ErrorCode, Refusal } from '../../../platform/errors';
import { formatCount } from '../../../platform/limits';
import { MAX_LEVELS_PER_FILE } from './collection';

const LINES = 2_000_000;
const CELLS = 32_000_000;
/** Beyond one move a byte, which is what a file without run lengths can hold. */
const EXTRA_MOVES = 2_000_000;

/** A count that refuses the whole file when it passes its limit. */
export class LimitedCounter {
  private spent = 0;

  constructor(
    private readonly limit: number,
    private readonly unit: string,
  ) {}

  spend(amount: number): void {
    this.spent += amount;
    if (this.spent <= this.limit) return;
    throw new Refusal(
      ErrorCode.TooLarge,
      `The file holds more than ${formatCount(this.limit)} ${this.unit}. Split it into smaller files.`,
    );
  }
}

/** The work that one file may cause. Limits on each level alone would let many small bombs add up. */
export interface Budget {
  readonly levels: LimitedCounter;
  readonly lines: LimitedCounter;
  readonly cells: LimitedCounter;
  readonly moves: LimitedCounter;
}

export function budgetFor(fileBytes: number): Budget {
  return {
    levels: new LimitedCounter(MAX_LEVELS_PER_FILE, 'levels'),
    lines: new LimitedCounter(LINES, 'lines'),
    cells: new LimitedCounter(CELLS, 'cells once its boards are expanded'),
    moves: new LimitedCounter(fileBytes + EXTRA_MOVES, 'moves once its solutions are expanded'),
  };
}
