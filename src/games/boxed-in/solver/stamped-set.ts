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
