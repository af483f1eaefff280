import { ErrorCode, Refusal } from '../errors';

export class RateLimited extends Refusal {
  constructor(
    detail: string,
    readonly retryAfter: number,
  ) {
    super(ErrorCode.RateLimited, detail);
  }
}

/** Nobody has to wait longer than this to pay for what has been done already. */
const MAX_DEBT_SECONDS = 10;

/** A token bucket: so much of something each second, which can be saved up to a limit, or overspent. */
export class Allowance {
  private level: number;
  private filledAt = performance.now();

  constructor(
    readonly perSecond: number,
    private readonly capacity: number,
  ) {
    this.level = capacity;
  }

  /** The whole seconds until `amount` can be spent without debt, which is 0 if it can be now. */
  waitFor(amount: number): number {
    this.refill();
    return this.level >= amount ? 0 : Math.ceil((amount - this.level) / this.perSecond);
  }

  /** A negative amount is a refund. */
  spend(amount: number): void {
    this.refill();
    this.level = Math.min(this.capacity, Math.max(this.level - amount, -MAX_DEBT_SECONDS * this.perSecond));
  }

  private refill(): void {
    const now = performance.now();
    this.level = Math.min(this.capacity, this.level + ((now - this.filledAt) / 1000) * this.perSecond);
    this.filledAt = now;
  }
}
