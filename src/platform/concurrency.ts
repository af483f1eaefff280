import { unavailable } from './errors';
import { resume } from './fairness/scheduler';
import { nextSlice } from './slices';

const MAX_WAITING = 1_000;

/** Runs work for the same key one after another, so that requests to one game do not fight over it. */
export class KeyedQueue {
  private readonly waiting = new Map<string, (() => void)[]>();

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    let line = this.waiting.get(key);
    if (line === undefined) this.waiting.set(key, (line = []));
    else await resume(joinLine(line));
    try {
      return await work();
    } finally {
      const next = line.shift();
      if (next) next();
      else this.waiting.delete(key);
    }
  }
}

function joinLine(line: (() => void)[]): Promise<void> {
  if (line.length >= MAX_WAITING) {
    throw unavailable('Too many requests are waiting to change the same thing.');
  }
  return new Promise((resolve) => line.push(resolve));
}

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

/** Like `map`, with at most `jobs` calls under way at once. After a failure, it starts no more. */
export async function mapInParallel<T, R>(
  items: readonly T[],
  jobs: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const failures: unknown[] = [];
  const waiting = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of waiting) {
      if (failures.length > 0) return;
      try {
        results[index] = await work(item);
      } catch (error) {
        failures.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(jobs, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
  return results;
}
