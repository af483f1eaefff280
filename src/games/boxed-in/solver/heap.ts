import type { Budget } from './budget';

const FIRST_CAPACITY = 16;

/** A priority queue of integers: the lowest rank comes out first, then the lowest tie-break. */
export class Heap {
  size = 0;
  /** Three integers an entry: rank, tie-break and item. */
  private entries: Int32Array;

  constructor(private readonly budget: Budget) {
    this.entries = budget.integers(3 * FIRST_CAPACITY);
  }

  get lowestRank(): number {
    return this.entries[0];
  }

  push(item: number, rank: number, tieBreak: number): void {
    if (3 * this.size === this.entries.length) this.grow();
    let hole = this.size++;
    for (; hole > 0 && !this.precedes((hole - 1) >> 1, rank, tieBreak); hole = (hole - 1) >> 1) {
      this.copy((hole - 1) >> 1, hole);
    }
    this.entries[3 * hole] = rank;
    this.entries[3 * hole + 1] = tieBreak;
    this.entries[3 * hole + 2] = item;
  }

  pop(): number {
    const { entries } = this;
    const item = entries[2];
    const last = --this.size;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      if (child + 1 < last && this.precedes(child + 1, entries[3 * child], entries[3 * child + 1])) child++;
      if (!this.precedes(child, entries[3 * last], entries[3 * last + 1])) break;
      this.copy(child, hole);
      hole = child;
    }
    this.copy(last, hole);
    return item;
  }

  private precedes(index: number, rank: number, tieBreak: number): boolean {
    const own = this.entries[3 * index];
    return own < rank || (own === rank && this.entries[3 * index + 1] < tieBreak);
  }

  private copy(from: number, to: number): void {
    const { entries } = this;
    entries[3 * to] = entries[3 * from];
    entries[3 * to + 1] = entries[3 * from + 1];
    entries[3 * to + 2] = entries[3 * from + 2];
  }

  private grow(): void {
    const entries = this.budget.integers(2 * this.entries.length);
    entries.set(this.entries);
    this.entries = entries;
  }
}
