/** Lets only so many jobs run at once. The rest wait in the order of their arrival. */
export class Semaphore {
  private readonly waiting = new Set<() => void>();

  constructor(private vacancies: number) {}

  /** `signal` takes a job out of the line. */
  async run<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    if (this.vacancies > 0) this.vacancies--;
    else await this.waitInLine(signal);
    try {
      return await work();
    } finally {
      this.admitNext();
    }
  }

  private waitInLine(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.add(resolve);
      signal.addEventListener('abort', () => {
        if (this.waiting.delete(resolve)) reject(new Error('The job was cancelled while it waited.'));
      });
    });
  }

  private admitNext(): void {
    const { done, value: next } = this.waiting.values().next();
    if (done) {
      this.vacancies++;
    } else {
      this.waiting.delete(next);
      next();
    }
  }
}
