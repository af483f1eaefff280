import type { Budget } from './budget';

const PAGE_BITS = 13;

/** Numbered records of a few integers each. They are kept in pages, so that growing copies nothing. */
export class Records {
  count = 0;
  private readonly pages: Int32Array[] = [];
  private readonly shift: number;
  private readonly mask: number;

  constructor(
    private readonly width: number,
    private readonly budget: Budget,
  ) {
    this.shift = Math.max(0, PAGE_BITS - Math.ceil(Math.log2(width)));
    this.mask = (1 << this.shift) - 1;
  }

  /** Gives the number of a new record of zeros. */
  add(): number {
    if ((this.count & this.mask) === 0) this.pages.push(this.budget.integers(this.width << this.shift));
    return this.count++;
  }

  get(id: number, field: number): number {
    return this.pages[id >> this.shift][(id & this.mask) * this.width + field];
  }

  set(id: number, field: number, value: number): void {
    this.pages[id >> this.shift][(id & this.mask) * this.width + field] = value;
  }
}
