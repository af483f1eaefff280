import { resume } from './fairness/scheduler';
import { KeyedQueue } from './keyed-queue';
import { nextSlice } from './slices';

/**
 * Lets many callers share one costly read. Nobody joins a read that has begun, as it may have missed a change
 * that they know of. All who arrive meanwhile share the next.
 */
export class SharedReads<Result> {
  private readonly queue = new KeyedQueue();
  private readonly next = new Map<string, Promise<Result>>();

  run(key: string, read: () => Promise<Result>): Promise<Result> {
    const result =
      this.next.get(key) ??
      this.queue.run(key, async () => {
        await nextSlice();
        this.next.delete(key);
        return read();
      });
    this.next.set(key, result);
    return resume(result);
  }
}
