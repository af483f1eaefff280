import { unavailable } from './errors';
import { resume } from './fairness/scheduler';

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
