import { formatCount, LIMITS } from '../../../engine/limits';
import { ErrorCode, Refusal } from '../../../platform/errors';

const LINES = 2_000_000;
const CELLS = 32_000_000;
/** Beyond one move a byte, which is what a file without run lengths can hold. */
const EXTRA_MOVES = 2_000_000;

/** A count that refuses the whole file when it passes its limit. */
export class Allowance {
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
  readonly levels: Allowance;
  readonly lines: Allowance;
  readonly cells: Allowance;
  readonly moves: Allowance;
}

export function budgetFor(fileBytes: number): Budget {
  return {
    levels: new Allowance(LIMITS.levelsPerFile, 'levels'),
    lines: new Allowance(LINES, 'lines'),
    cells: new Allowance(CELLS, 'cells once its boards are expanded'),
    moves: new Allowance(fileBytes + EXTRA_MOVES, 'moves once its solutions are expanded'),
  };
}
