import type { Board } from './board';
import type { Budget } from './budget';
import { Records } from './data-structures';

export const ABSENT = -1;

const HASH = 0;
const FIRST_WORD = 1;
const FIRST_CAPACITY = 256;

/** Numbers positions from 0 as they are first seen. They are stored and compared whole, not by hash. */
export class PositionTable {
  private readonly records: Records;
  /** Open addressing: a position's number plus one, or 0. */
  private slots: Int32Array;
  /** The position at hand: its boxes in order, then the person. `words` is the same memory. */
  private readonly key: Uint16Array;
  private readonly words: Int32Array;

  constructor(
    private readonly boxCount: number,
    private readonly budget: Budget,
  ) {
    this.words = new Int32Array((boxCount >> 1) + 1);
    this.key = new Uint16Array(this.words.buffer);
    this.records = new Records(FIRST_WORD + this.words.length, budget);
    this.slots = budget.integers(FIRST_CAPACITY);
  }

  get count(): number {
    return this.records.count;
  }

  /** The number of a position, or ABSENT. */
  find(boxes: Uint16Array, person: number): number {
    return this.slots[this.slotFor(this.encode(boxes, person))] - 1;
  }

  /** The number of a position, which is the old `count` if it is new. */
  intern(boxes: Uint16Array, person: number): number {
    const { records, words } = this;
    const hash = this.encode(boxes, person);
    const slot = this.slotFor(hash);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    const id = records.add();
    records.set(id, HASH, hash);
    for (let index = 0; index < words.length; index++) records.set(id, FIRST_WORD + index, words[index]);
    this.slots[slot] = id + 1;
    if (records.count > 0.6 * this.slots.length) this.grow();
    return id;
  }

  load(id: number, board: Board): void {
    const { words, key, boxCount } = this;
    for (let index = 0; index < words.length; index++) {
      words[index] = this.records.get(id, FIRST_WORD + index);
    }
    board.setUp(key, key[boxCount], boxCount);
  }

  /** Fills the key and gives its hash. Boxes come almost in order, which suits an insertion sort. */
  private encode(boxes: Uint16Array, person: number): number {
    const { key, words, boxCount } = this;
    for (let index = 0; index < boxCount; index++) {
      const box = boxes[index];
      let place = index;
      for (; place > 0 && key[place - 1] > box; place--) key[place] = key[place - 1];
      key[place] = box;
    }
    key[boxCount] = person;
    let hash = 0;
    for (let index = 0; index < words.length; index++) {
      hash = Math.imul(hash ^ words[index], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    this.budget.spend(8 + boxCount);
    return hash;
  }

  private slotFor(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] !== 0 && !this.matchesKey(slots[slot] - 1, hash)) slot = (slot + 1) & mask;
    return slot;
  }

  private matchesKey(id: number, hash: number): boolean {
    const { records, words } = this;
    if (records.get(id, HASH) !== hash) return false;
    for (let index = 0; index < words.length; index++) {
      if (records.get(id, FIRST_WORD + index) !== words[index]) return false;
    }
    return true;
  }

  private grow(): void {
    const slots = this.budget.integers(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let id = 0; id < this.count; id++) {
      let slot = this.records.get(id, HASH) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
      this.budget.spend(1);
    }
    this.slots = slots;
  }
}
