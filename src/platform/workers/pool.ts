import { Piscina } from 'piscina';
import { messageOf, Refusal, unavailable } from '../errors';
import { currentAccount, resume } from '../fairness/scheduler';
import { JobQueue, type QueueSettings } from './job-queue';
import type { Job, JobFile, JobReply } from './jobs';
import { Processes, type ProcessSettings } from './processes';

export interface PoolSettings extends QueueSettings {
  /** The file that each thread starts with. It exports `run`, which takes a JobRequest. */
  readonly script: string;
  /** What each thread finds in Piscina's `workerData`. */
  readonly workerData?: object;
  /** Runs its jobs in these instead. `threads` is then how many jobs they are given at once. */
  readonly processes?: ProcessSettings;
  /** Whether a job leaves the queue when the client that asked for it hangs up. */
  readonly dropsAbandoned: boolean;
  /** Ends the sentence "The server is too busy …". */
  readonly purpose: string;
}

export interface RunOptions {
  /** Stops the job even if it is running, which costs its thread. */
  readonly signal?: AbortSignal;
  /** For waiting and running together. */
  readonly withinMs?: number;
  /** For a short job, which should not wait behind a backlog of long ones. */
  readonly isUrgent?: boolean;
}

/** A job that is told how long it may search. */
export interface Search extends RunOptions {
  readonly timeLimitMs: number;
}

const DEFAULT_WITHIN_MS = 60_000;
const IDLE_MS = 15_000;
const HEAP_MB = { old: 384, young: 6 };

/** Worker threads that start when first needed and end when idle. One that crashes or is cancelled is replaced. */
export class Pool {
  private threads?: Piscina<unknown, unknown>;
  /** Jobs wait here, because Piscina leaves its own queue standing when it loses its last thread. */
  private readonly queue: JobQueue;
  private readonly processes?: Processes;
  private isClosed = false;

  constructor(private readonly settings: PoolSettings) {
    const { script, workerData = {}, processes } = settings;
    this.queue = new JobQueue(settings);
    this.processes = processes && new Processes(script, workerData, processes);
  }

  /** Starts all its processes now, so that no request waits for one. */
  async start(): Promise<void> {
    await this.processes?.start();
  }

  /** Jobs running or waiting. */
  get load(): number {
    return this.queue.load;
  }

  async run<J extends Record<keyof J, Job>, Name extends keyof J>(
    { path }: JobFile<J>,
    name: Name,
    input: Parameters<J[Name]>[0],
    { signal, withinMs = DEFAULT_WITHIN_MS, isUrgent }: RunOptions = {},
  ): Promise<Awaited<ReturnType<J[Name]>>> {
    const { dropsAbandoned, purpose } = this.settings;
    const account = currentAccount();
    const hangUp = dropsAbandoned ? account?.closed : undefined;
    const busy = (): Refusal => unavailable(`The server is too busy ${purpose}. Try again soon.`);
    if (!this.queue.hasRoom(account) || this.isClosed || signal?.aborted || hangUp?.aborted) throw busy();

    // AbortSignal.timeout and .any would take longer than a module's move does.
    const stop = new AbortController();
    const job = { hasStarted: false, isLate: false };
    const cancel = (): void => stop.abort();
    const cancelIfWaiting = (): void => {
      if (!job.hasStarted) cancel();
    };
    const timer = setTimeout(() => {
      job.isLate = true;
      cancel();
    }, withinMs).unref();
    signal?.addEventListener('abort', cancel);
    hangUp?.addEventListener('abort', cancelIfWaiting);
    let reply: JobReply<Awaited<ReturnType<J[Name]>>>;
    try {
      const work = (): Promise<unknown> => {
        if (this.isClosed) throw busy();
        job.hasStarted = true;
        const options = { signal: stop.signal, caller: account?.share };
        return (this.processes ?? this.startThreads()).run({ path, name, input }, options);
      };
      // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- types do not cross threads
      reply = (await resume(this.queue.run(account, work, stop.signal, isUrgent))) as typeof reply;
    } catch (error) {
      if (job.isLate && job.hasStarted) {
        throw unavailable("The server's machine was too slow to finish this in time. Try again soon.");
      }
      if (stop.signal.aborted) throw busy();
      if (isLostThread(error)) throw unavailable(`A worker thread ended (${messageOf(error)}). Try again.`);
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      hangUp?.removeEventListener('abort', cancelIfWaiting);
    }
    if ('bug' in reply) throw new Error(reply.bug);
    if ('code' in reply) throw new Refusal(reply.code, reply.detail, reply.errors);
    return reply.result;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await (this.processes ?? this.threads)?.destroy();
  }

  private startThreads(): Piscina<unknown, unknown> {
    // A thread that fails between jobs is simply replaced; one that fails in a job rejects that job.
    return (this.threads ??= new Piscina<unknown, unknown>({
      filename: this.settings.script,
      workerData: this.settings.workerData,
      name: 'run',
      minThreads: 0,
      maxThreads: this.settings.threads,
      // Otherwise a thread blocks between jobs, and never gets round to freeing what they left.
      atomics: 'disabled',
      idleTimeout: IDLE_MS,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB.old, maxYoungGenerationSizeMb: HEAP_MB.young },
    }).on('error', () => undefined));
  }
}

function isLostThread(error: unknown): boolean {
  return /^(Terminating worker thread|worker exited|Worker terminated)/.test(messageOf(error));
}
