import { type Account, Share } from '../fairness/account';
import { FairQueue } from '../fairness/fair-queue';

interface Counts {
  running: number;
  waiting: number;
}

/** One caller's waiting jobs. */
interface CallerQueue {
  readonly jobs: Set<() => void>;
  /** Anonymous callers have these in common. */
  readonly counts: Counts;
  isQueued: boolean;
  /** What its jobs have taken since it last joined the back of the queue. */
  turnMs: number;
}

function newCallerQueue(counts: Counts = { running: 0, waiting: 0 }): CallerQueue {
  return { jobs: new Set(), counts, isQueued: false, turnMs: 0 };
}

export interface QueueSettings {
  readonly threads: number;
  /** For one caller, or for all anonymous callers together. */
  readonly maxWaiting: number;
  /** Whether one thread is kept from any one caller, and from all anonymous callers together. */
  readonly sparesAThread: boolean;
}

/** A caller keeps its place for this long, or a request with several short jobs would queue once for each. */
const TURN_MS = 250;
/** The queue as a whole holds as many jobs as this many callers may have. */
const FULL_SHARES = 3;

/** The server's own jobs, and those of commands. */
const BACKGROUND = new Share(false);

/** Shares a pool's threads between callers. Whoever has lately had least of their time goes first. */
export class JobQueue {
  private readonly callers = new WeakMap<Share, CallerQueue>();
  private readonly queue = new FairQueue<CallerQueue>();
  private readonly all: Counts = { running: 0, waiting: 0 };
  private readonly anonymous: Counts = { running: 0, waiting: 0 };

  /** Urgent jobs of all callers, which are not in `queue`: they go before everything there. */
  private readonly urgent = newCallerQueue();

  constructor(private readonly settings: QueueSettings) {}

  /** Jobs running or waiting. */
  get load(): number {
    return this.all.running + this.all.waiting;
  }

  hasRoom(account: Account | undefined): boolean {
    const { threads, maxWaiting } = this.settings;
    const { running, waiting } = this.callerOf(account?.share ?? BACKGROUND).counts;
    return running + waiting < threads + maxWaiting && this.all.waiting < FULL_SHARES * maxWaiting;
  }

  /** `signal` takes a job out of the queue. */
  async run<T>(
    account: Account | undefined,
    work: () => Promise<T>,
    signal: AbortSignal,
    isUrgent = false,
  ): Promise<T> {
    const caller = isUrgent ? this.urgent : this.callerOf(account?.share ?? BACKGROUND);
    await this.waitForThread(caller, signal);
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      const ms = performance.now() - startedAt;
      caller.turnMs += ms;
      this.queue.charge(caller, ms);
      this.count(caller, 'running', -1);
      this.startJobs();
    }
  }

  private waitForThread(caller: CallerQueue, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = (): void => {
        // Node never frees a combined signal that still has a listener.
        signal.removeEventListener('abort', cancel);
        resolve();
      };
      const cancel = (): void => {
        caller.jobs.delete(start);
        this.count(caller, 'waiting', -1);
        reject(new Error('The job was cancelled while it waited.'));
      };
      caller.jobs.add(start);
      this.count(caller, 'waiting', 1);
      signal.addEventListener('abort', cancel, { once: true });
      this.enqueue(caller);
      this.startJobs();
    });
  }

  private startJobs(): void {
    while (this.all.running < this.settings.threads) {
      const caller = this.urgent.jobs.size > 0 ? this.urgent : this.queue.take((each) => this.mayRun(each));
      if (!caller) return;
      caller.isQueued = false;
      const [start] = caller.jobs;
      if (!caller.jobs.delete(start)) continue;
      this.count(caller, 'waiting', -1);
      this.count(caller, 'running', 1);
      caller.isQueued = caller !== this.urgent && caller.jobs.size > 0 && caller.turnMs < TURN_MS;
      if (caller.isQueued) this.queue.putBack(caller);
      else this.enqueue(caller);
      start();
    }
  }

  private mayRun(caller: CallerQueue): boolean {
    const { threads, sparesAThread } = this.settings;
    if (!sparesAThread || caller === this.callers.get(BACKGROUND)) return true;
    return caller.counts.running < Math.max(1, threads - 1);
  }

  private enqueue(caller: CallerQueue): void {
    if (caller === this.urgent || caller.isQueued || caller.jobs.size === 0) return;
    caller.isQueued = true;
    caller.turnMs = 0;
    this.queue.add(caller);
  }

  private count(caller: CallerQueue, state: keyof Counts, change: number): void {
    this.all[state] += change;
    caller.counts[state] += change;
  }

  private callerOf(share: Share): CallerQueue {
    let caller = this.callers.get(share);
    if (!caller) {
      caller = newCallerQueue(share.isAnonymous ? this.anonymous : undefined);
      this.callers.set(share, caller);
    }
    return caller;
  }
}
