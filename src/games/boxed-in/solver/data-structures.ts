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

const LAST_STAMP = 2 ** 30;

/** A set of small numbers that is emptied in constant time. */
export class StampedSet {
  private readonly stamps: Int32Array;
  private stamp = 1;

  constructor(size: number) {
    this.stamps = new Int32Array(size);
  }

  clear(): void {
    if (++this.stamp < LAST_STAMP) return;
    this.stamps.fill(0);
    this.stamp = 1;
  }

  has(item: number): boolean {
    return this.stamps[item] === this.stamp;
  }

  add(item: number): void {
    this.stamps[item] = this.stamp;
  }

  delete(item: number): void {
    this.stamps[item] = 0;
  }
}

const QUEUE_BYTES = 400;

/** One number for three features, each under 65,536. */
export function kindOf(first: number, second: number, third: number): number {
  return (third * 2 ** 16 + first) * 2 ** 16 + second;
}

/**
 * One queue for each kind of position, served in turn. However many positions of one promising kind
 * lead nowhere, they cannot starve the others.
 */
export class RoundRobinQueue {
  size = 0;
  /** The rank of the item that `pop` last gave. */
  rank = 0;
  private readonly byKind = new Map<number, Heap>();
  private readonly ring: Heap[] = [];
  private turn = 0;

  constructor(private readonly budget: Budget) {}

  push(kind: number, item: number, rank: number, tieBreak: number): void {
    let queue = this.byKind.get(kind);
    if (queue === undefined) {
      this.budget.reserve(QUEUE_BYTES);
      queue = new Heap(this.budget);
      this.byKind.set(kind, queue);
      this.ring.push(queue);
    }
    queue.push(item, rank, tieBreak);
    this.size++;
  }

  /** Moves on to the next queue. */
  rotate(): void {
    this.turn = (this.turn + 1) % this.ring.length;
  }

  pop(): number {
    while (this.ring[this.turn].size === 0) this.rotate();
    const queue = this.ring[this.turn];
    this.size--;
    this.rank = queue.lowestRank;
    return queue.pop();
  }
}
