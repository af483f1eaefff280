import type { Budget } from '../budget';
import { Heap } from '../heap';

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
