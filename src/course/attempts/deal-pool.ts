import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RandomSeed } from '../../engine/random';
import type { Deal, Task } from '../../engine/task-definition';
import { ErrorCode, Refusal, unavailable } from '../../platform/errors';
import { resume } from '../../platform/fairness/scheduler';
import { newSecretSeed } from '../../platform/ids';
import { jobsIn } from '../../platform/workers/jobs';
import type { Workers } from '../../platform/workers/workers';
import { taskDefinition } from '../../play/registry';
import type * as Jobs from './jobs';

export const ATTEMPT_JOBS = jobsIn<typeof Jobs>(__dirname);

export interface DealtGame extends Deal {
  readonly task: string;
}

export const MAX_SPARES = 2_000;
const POOL_BYTES = 16 * 1024 * 1024;
/** An upload deals for this share of a class, for up to this long, with enough jobs to keep every thread busy. */
const STOCK = { leastStudents: 200, share: 0.25, ms: 2_500, jobs: 4 };
const TRIES = 3;
/** Refilling waits until nobody has started for this long, or it would double the dealing in the middle of a rush. */
const IDLE_MS = 2_000;

/** Derives a separate key for each purpose. A derived key reveals neither `key` nor any other derived key. */
function deriveKey(key: string, ...purpose: readonly (string | number)[]): string {
  return createHmac('sha256', key).update(JSON.stringify(purpose)).digest('hex');
}

/** The source of seeds for one deal of a task. It is deterministic with a `key`, and random without. */
export function seedsFrom(key: string | undefined): () => RandomSeed {
  if (key === undefined) return newSecretSeed;
  let drawn = 0;
  return () => ({ secret: deriveKey(key, drawn++) });
}

/** Deals a task in a worker, from the seeds of `key`. */
export function dealOnce(workers: Workers, task: Task, key: string | undefined): Promise<Deal[]> {
  const { deals } = taskDefinition(task).dealsByModule ? workers.modules : workers;
  return deals.run(ATTEMPT_JOBS, 'deal', { task, key });
}

function keyOf(task: Task): string | undefined {
  const key = taskDefinition(task).dealKey(task);
  return key === undefined ? undefined : `${task.type} ${key}`;
}

/** Deals an attempt's games. It keeps spare deals in memory, so that a whole class can start in the same minute. */
export class DealPool {
  private readonly spares = new Map<string | undefined, Deal[][]>();
  /** The keys whose last deal failed. Only a student's start tries them again, so a faulty module is not run for ever. */
  private readonly failing = new Set<string | undefined>();
  private busyUntil = -Infinity;

  /** With a `dealsKey`, a task's deals depend only on that key and the task. */
  constructor(
    private readonly workers: Workers,
    private readonly dealsKey?: string,
  ) {}

  async deal(tasks: readonly Task[]): Promise<DealtGame[]> {
    this.busyUntil = Math.max(this.busyUntil, performance.now() + IDLE_MS);
    const dealt = tasks.map(async (task) =>
      (await this.dealTask(task)).map((deal) => ({ task: task.id, ...deal })),
    );
    return (await Promise.all(dealt)).flat();
  }

  /**
   * Deals ahead for part of a large class, before a new assignment is shown. A class that starts at once then finds
   * spares, and threads that have compiled their code, which is what would otherwise make the first backlog.
   */
  async stock(tasks: readonly Task[], students: number): Promise<void> {
    if (students < STOCK.leastStudents) return;
    const until = performance.now() + STOCK.ms;
    // Until the assignment is stored, `refill` would throw its spares away.
    this.busyUntil = until + IDLE_MS;
    const fill = async (): Promise<void> => {
      while (performance.now() < until && (await this.addSpare(tasks, students * STOCK.share)));
    };
    // One deal of a huge board can outlast the whole time. A start will report any fault that stopped it.
    const filled = Promise.allSettled(Array.from({ length: STOCK.jobs }, fill));
    await resume(Promise.race([filled, sleep(STOCK.ms, undefined, { ref: false })]));
  }

  /** Drops the spares that are not for `tasks`, and adds one that is. It says whether there was one to add. */
  async refill(tasks: readonly Task[], students: number): Promise<boolean> {
    if (performance.now() < this.busyUntil) return false;
    const wanted = new Set(tasks.map(keyOf));
    for (const key of this.spares.keys()) if (!wanted.has(key)) this.spares.delete(key);
    return this.addSpare(tasks, Math.min(students, MAX_SPARES));
  }

  /** Deals for whichever of `tasks` has the fewest spares, unless each has `most` or no more room. */
  private async addSpare(tasks: readonly Task[], most: number): Promise<boolean> {
    const byTask = tasks.flatMap((task) => {
      const key = keyOf(task);
      if (key === undefined || this.failing.has(key)) return [];
      const spares = this.spares.get(key) ?? [];
      this.spares.set(key, spares);
      return { task, spares };
    });
    for (const spares of this.spares.values()) spares.splice(this.roomFor(spares));
    const shortest = byTask
      .filter(({ spares }) => spares.length < Math.min(most, this.roomFor(spares)))
      .sort((a, b) => a.spares.length - b.spares.length)
      .at(0);
    shortest?.spares.push(await this.dealInWorker(shortest.task));
    return shortest !== undefined;
  }

  /** How many spares like these fit in one task's share of the memory, which shrinks as tasks are added. */
  private roomFor(spares: readonly Deal[][]): number {
    const bytesEach = spares.at(0)?.reduce((sum, { deal }) => sum + deal.length, 0) ?? 0;
    return Math.ceil(POOL_BYTES / this.spares.size / bytesEach);
  }

  private async dealTask(task: Task): Promise<Deal[]> {
    const key = keyOf(task);
    if (key === undefined) return taskDefinition(task).deal(task, seedsFrom(this.seedKey(task, 0)));
    return this.spares.get(key)?.pop() ?? this.dealInWorker(task);
  }

  private seedKey({ id }: Task, tries: number): string | undefined {
    return this.dealsKey && deriveKey(this.dealsKey, id, tries);
  }

  /** The upload showed that the task can be dealt, so a failure here is only bad luck. */
  private async dealInWorker(task: Task): Promise<Deal[]> {
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        const deals = await dealOnce(this.workers, task, this.seedKey(task, tries));
        this.failing.delete(keyOf(task));
        return deals;
      } catch (error) {
        this.failing.add(keyOf(task));
        if (!(error instanceof Refusal && error.code === ErrorCode.InvalidInput)) throw error;
      }
    }
    throw unavailable(`No fair deal turned up for the task "${task.id}". No attempt was used; try again.`);
  }
}
