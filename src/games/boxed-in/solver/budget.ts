/** Ends a search whose time, work or memory has run out. */
export class BudgetSpent extends Error {}

export interface Limits {
  readonly timeLimitMs: number;
  /** For the search's own tables. The default leaves a whole process under 512 MB. */
  readonly memoryLimitBytes?: number;
  /** In the units of `Budget.spend`. Unlike time, it ends a search at the same point on every run. */
  readonly workLimit?: number;
}

const DEFAULT_MEMORY_BYTES = 280 * 2 ** 20;
const WORK_BETWEEN_CLOCK_READS = 20_000;

export class Budget {
  /** The work done so far. A unit is about one visit to one cell. */
  work = 0;
  private nextCheck = WORK_BETWEEN_CLOCK_READS;
  private bytesLeft: number;
  private readonly deadline: number;
  private readonly workLimit: number;

  constructor({ timeLimitMs, memoryLimitBytes = DEFAULT_MEMORY_BYTES, workLimit = Infinity }: Limits) {
    this.deadline = performance.now() + timeLimitMs;
    this.bytesLeft = memoryLimitBytes;
    this.workLimit = workLimit;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work < this.nextCheck) return;
    this.nextCheck = this.work + WORK_BETWEEN_CLOCK_READS;
    if (this.work > this.workLimit || performance.now() > this.deadline) throw new BudgetSpent();
  }

  /** Nothing is ever given back: an outgrown array lingers until the collector chooses to run. */
  reserve(bytes: number): void {
    this.bytesLeft -= bytes;
    if (this.bytesLeft < 0) throw new BudgetSpent();
  }

  integers(length: number): Int32Array {
    this.reserve(length * Int32Array.BYTES_PER_ELEMENT);
    return new Int32Array(length);
  }
}
