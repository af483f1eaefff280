/** Lets only so many jobs run at once. The rest wait in the order of their arrival. */
export class Semaphore {
  private readonly waiting = new Set<() => void>();

  constructor(private permits: number) {}

  /** `signal` takes a job out of the queue. */
  async run<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    if (this.permits > 0) this.permits--;
    else await this.acquire(signal);
    try {
      return await work();
    } finally {
      this.release();
    }
  }

  private acquire(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.add(resolve);
      signal.addEventListener('abort', () => {
        if (this.waiting.delete(resolve)) reject(new Error('The job was cancelled while it waited.'));
      });
    });
  }

  private release(): void {
    const { done, value: next } = this.waiting.values().next();
    if (done) {
      this.permits++;
    } else {
      this.waiting.delete(next);
      next();
    }
  }
}
