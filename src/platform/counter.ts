/** A count for each key. A key is forgotten when its count returns to 0. */
export class Counter<Key> {
  private readonly counts = new Map<Key, number>();

  get(key: Key): number {
    return this.counts.get(key) ?? 0;
  }

  /** Gives the new count. */
  add(key: Key, change: number): number {
    const count = this.get(key) + change;
    if (count === 0) this.counts.delete(key);
    else this.counts.set(key, count);
    return count;
  }
}
