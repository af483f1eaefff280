import { type Account, Share } from '../fairness/account';
import { FairQueue } from '../fairness/fair-queue';

interface Counts {
  running: number;
  waiting: number;
}

/** One caller's waiting jobs. */
interface Lane {
  readonly jobs: Set<() => void>;
  /** Anonymous callers have these in common. */
  readonly counts: Counts;
  isQueued: boolean;
  /** What its jobs have taken since it last joined the back of the queue. */
  turnMs: number;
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
  private readonly lanes = new WeakMap<Share, Lane>();
  private readonly queue = new FairQueue<Lane>();
  private readonly all: Counts = { running: 0, waiting: 0 };
  private readonly anonymous: Counts = { running: 0, waiting: 0 };

  constructor(private readonly settings: QueueSettings) {}

  /** Jobs running or waiting. */
  get load(): number {
    return this.all.running + this.all.waiting;
  }

  hasRoom(account: Account | undefined): boolean {
    const { threads, maxWaiting } = this.settings;
    const { running, waiting } = this.laneOf(account?.share ?? BACKGROUND).counts;
    return running + waiting < threads + maxWaiting && this.all.waiting < FULL_SHARES * maxWaiting;
  }

  /** `signal` takes a job out of the queue. */
  async run<T>(account: Account | undefined, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const lane = this.laneOf(account?.share ?? BACKGROUND);
    await this.waitForThread(lane, signal);
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      const ms = performance.now() - startedAt;
      lane.turnMs += ms;
      this.queue.charge(lane, ms);
      this.count(lane, 'running', -1);
      this.startJobs();
    }
  }

  private waitForThread(lane: Lane, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      lane.jobs.add(resolve);
      this.count(lane, 'waiting', 1);
      signal.addEventListener('abort', () => {
        if (!lane.jobs.delete(resolve)) return;
        this.count(lane, 'waiting', -1);
        reject(new Error('The job was cancelled while it waited.'));
      });
      this.enqueue(lane);
      this.startJobs();
    });
  }

  private startJobs(): void {
    while (this.all.running < this.settings.threads) {
      const lane = this.queue.take((each) => this.mayRun(each));
      if (!lane) return;
      lane.isQueued = false;
      const [start] = lane.jobs;
      if (!lane.jobs.delete(start)) continue;
      this.count(lane, 'waiting', -1);
      this.count(lane, 'running', 1);
      lane.isQueued = lane.jobs.size > 0 && lane.turnMs < TURN_MS;
      if (lane.isQueued) this.queue.putBack(lane);
      else this.enqueue(lane);
      start();
    }
  }

  private mayRun(lane: Lane): boolean {
    const { threads, sparesAThread } = this.settings;
    if (!sparesAThread || lane === this.lanes.get(BACKGROUND)) return true;
    return lane.counts.running < Math.max(1, threads - 1);
  }

  private enqueue(lane: Lane): void {
    if (lane.isQueued || lane.jobs.size === 0) return;
    lane.isQueued = true;
    lane.turnMs = 0;
    this.queue.add(lane);
  }

  private count(lane: Lane, state: keyof Counts, change: number): void {
    this.all[state] += change;
    lane.counts[state] += change;
  }

  private laneOf(share: Share): Lane {
    let lane = this.lanes.get(share);
    if (!lane) {
      const counts = share.isAnonymous ? this.anonymous : { running: 0, waiting: 0 };
      lane = { jobs: new Set(), counts, isQueued: false, turnMs: 0 };
      this.lanes.set(share, lane);
    }
    return lane;
  }
}
