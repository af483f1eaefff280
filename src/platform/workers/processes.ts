import { unavailable } from '../errors';
import { JobProcess } from './job-process';

export interface ProcessSettings {
  readonly count: number;
  /** How many of them one caller's jobs may hold. */
  readonly countPerCaller: number;
  readonly megabytes: number;
  /** For short jobs. They are sent in batches, to processes that stay when idle and are replaced at once when lost. */
  readonly isQuick: boolean;
}

interface Job {
  readonly request: object;
  readonly caller?: object;
  readonly signal: AbortSignal;
  readonly resolve: (reply: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** A place for one process. */
interface Slot {
  process?: JobProcess;
  /** Its unanswered jobs, the running one first. Undefined while it is free. */
  jobs?: Job[];
  idleTimer?: NodeJS.Timeout;
}

/** Waking a process costs several times what a move does. */
const BATCH = 32;
/** After this long, the jobs behind the running one go to another process. */
const PATIENCE_MS = 30;
const SUSPECT_MS = 10_000;
const IDLE_MS = 15_000;

/**
 * Child processes for jobs that run a module's code. A thread would not do, since running out of memory in one can end
 * the whole server. A job may be run twice, so it must change nothing.
 */
export class Processes {
  private readonly slots: readonly Slot[];
  private readonly suspects = new Map<object, NodeJS.Timeout>();
  private waiting: Job[] = [];
  private isDue = false;
  private isClosed = false;

  constructor(
    private readonly script: string,
    private readonly data: object,
    private readonly settings: ProcessSettings,
  ) {
    this.slots = Array.from({ length: settings.count }, () => ({}));
  }

  async start(): Promise<void> {
    await Promise.all(this.slots.map((slot) => this.processIn(slot).started));
  }

  /** `signal` ends the job's process if it is running. */
  run(request: object, { signal, caller }: { signal: AbortSignal; caller?: object }): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const job = { request, caller, signal, resolve, reject };
      signal.addEventListener('abort', () => {
        this.slots.find(({ jobs }) => jobs?.at(0) === job)?.process?.kill();
        reject(new Error('The job was cancelled.'));
      });
      this.waiting.push(job);
      this.dispatchSoon();
    });
  }

  async destroy(): Promise<void> {
    this.isClosed = true;
    for (const { process } of this.slots) process?.kill();
    await Promise.all(this.slots.map(async ({ process }) => process?.ended));
  }

  /** The jobs of one turn of the event loop go together. */
  private dispatchSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    setImmediate(() => {
      this.isDue = false;
      this.waiting = this.waiting.filter(({ signal }) => !signal.aborted);
      const free = this.slots.filter(({ jobs }) => !jobs);
      for (const slot of free.sort((a, b) => Number(!a.process) - Number(!b.process))) {
        const batch = this.waiting
          .filter((job) => this.mayRun(job))
          .slice(0, this.settings.isQuick ? BATCH : 1);
        if (batch.length === 0) return;
        this.waiting = this.waiting.filter((job) => !batch.includes(job));
        void this.runBatch(slot, batch);
      }
    });
  }

  private mayRun(job: Job): boolean {
    const holder = this.holderOf(job);
    const held = this.slots.filter(({ jobs }) => jobs?.some((other) => this.holderOf(other) === holder));
    return holder === undefined || held.length < this.settings.countPerCaller;
  }

  /** Callers who have just met a bug count as one, so that between them they leave a process for everyone else. */
  private holderOf({ caller }: Job): object | undefined {
    return caller && this.suspects.has(caller) ? this.suspects : caller;
  }

  private suspect(caller: object | undefined): void {
    if (!caller) return;
    clearTimeout(this.suspects.get(caller));
    this.suspects.set(caller, setTimeout(() => this.suspects.delete(caller), SUSPECT_MS).unref());
  }

  private async runBatch(slot: Slot, batch: readonly Job[]): Promise<void> {
    const jobs = (slot.jobs = [...batch]);
    const giveBack = (from: number): void => {
      this.waiting.unshift(...jobs.splice(from));
      this.dispatchSoon();
    };
    let patience: NodeJS.Timeout | undefined;
    clearTimeout(slot.idleTimer);
    try {
      const process = this.processIn(slot);
      await process.started;
      patience = setTimeout(() => giveBack(1), PATIENCE_MS);
      await process.run(
        batch.map(({ request }) => request),
        (reply) => jobs.shift()?.resolve(reply),
      );
      if (!this.settings.isQuick) slot.idleTimer = setTimeout(() => this.retire(slot), IDLE_MS).unref();
    } catch (error) {
      jobs.at(0)?.reject(error);
      this.suspect(jobs.at(0)?.caller);
      giveBack(1);
      slot.process = undefined;
      // The slot counts against that job's caller until it is filled, so that nobody else waits for a process to start.
      if (this.settings.isQuick && !this.isClosed) await this.processIn(slot).started.catch(() => undefined);
      jobs.pop();
    }
    clearTimeout(patience);
    giveBack(0);
    slot.jobs = undefined;
  }

  private processIn(slot: Slot): JobProcess {
    if (this.isClosed) throw unavailable('The server is stopping.');
    if (slot.process) return slot.process;
    const process = new JobProcess(this.script, this.data, this.settings.megabytes);
    void process.ended.then(() => {
      if (slot.process === process) slot.process = undefined;
    });
    return (slot.process = process);
  }

  private retire(slot: Slot): void {
    slot.process?.kill();
    slot.process = undefined;
  }
}
