import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { ErrorCode, Refusal, unavailable } from '../errors';
import { LAST_WORDS_FD } from './watchdog';

export interface ProcessSettings {
  /** The file that each process starts with. It calls `serveJobs`. */
  readonly script: string;
  /** Its one argument, as JSON. */
  readonly data: object;
  readonly megabytes: number;
  /** Whether a process stays when it is idle, and is replaced at once when it is stopped. */
  readonly staysReady: boolean;
}

const IDLE_MS = 15_000;

/** The job's process has ended. */
export class LostProcess extends Refusal {
  constructor(
    { code, message }: Refusal,
    /** Settles when another has taken its place. */
    readonly replaced: Promise<unknown>,
  ) {
    super(code, message);
  }
}

/** One child process, which runs one job at a time. */
class JobProcess {
  /** Gives the reason. */
  readonly ended: Promise<Refusal>;
  private readonly child: ChildProcess;
  private waiting?: { resolve: (reply: unknown) => void; reject: (reason: Refusal) => void };
  private idleTimer?: NodeJS.Timeout;

  constructor({ script, data, megabytes }: ProcessSettings) {
    this.child = fork(script, [JSON.stringify({ ...data, megabytes })], {
      execArgv: [`--max-old-space-size=${megabytes}`, '--max-semi-space-size=2'],
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', 'pipe'],
    }).on('message', (reply) => this.waiting?.resolve(reply));
    this.ended = this.whyEnded();
    void this.ended.then((reason) => this.waiting?.reject(reason));
  }

  /** With no request, it waits for the message that says that the process is ready. */
  ask(request?: object): Promise<unknown> {
    clearTimeout(this.idleTimer);
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      // A send fails only if the process has ended, which is reported as such.
      if (request) this.child.send(request, () => undefined);
    });
  }

  whenIdleTooLong(listener: () => void): void {
    this.idleTimer = setTimeout(listener, IDLE_MS).unref();
  }

  kill(): void {
    this.child.kill('SIGKILL');
  }

  private async whyEnded(): Promise<Refusal> {
    const pipe = this.child.stdio.at(LAST_WORDS_FD);
    const [lastWords] = await Promise.all([
      pipe instanceof Readable ? text(pipe) : '',
      once(this.child, 'exit'),
    ]).catch(() => ['']);
    if (lastWords) return new Refusal(ErrorCode.Internal, lastWords);
    // V8 aborts by itself when a single allocation is larger than the heap.
    return ['SIGABRT', 'SIGTRAP'].includes(this.child.signalCode ?? '')
      ? new Refusal(ErrorCode.Internal, "A game's module took too much memory, so nothing was changed.")
      : unavailable('The process that runs game modules ended. Try again.');
  }
}

/** Child processes for jobs that run a module's code. A thread would not do: running out of memory can end its process. */
export class Processes {
  private readonly all = new Set<JobProcess>();
  private readonly idle = new Set<JobProcess>();
  private isClosed = false;

  constructor(private readonly settings: ProcessSettings) {}

  /** Adds an idle process. */
  async add(): Promise<void> {
    if (!this.isClosed) this.rest(await this.start());
  }

  async run(request: object, { signal }: { signal: AbortSignal }): Promise<unknown> {
    const [first] = this.idle;
    const worker = this.idle.delete(first) ? first : await this.start();
    const kill = (): void => worker.kill();
    signal.addEventListener('abort', kill);
    if (signal.aborted) kill();
    try {
      const reply = await worker.ask(request);
      this.rest(worker);
      return reply;
    } catch {
      // If this one fails to start, the next job starts its own and reports why.
      const replaced = Promise.allSettled(this.settings.staysReady ? [this.add()] : []);
      throw new LostProcess(await worker.ended, replaced);
    } finally {
      signal.removeEventListener('abort', kill);
    }
  }

  async destroy(): Promise<void> {
    this.isClosed = true;
    for (const worker of this.all) worker.kill();
    await Promise.all([...this.all].map(({ ended }) => ended));
  }

  private async start(): Promise<JobProcess> {
    const worker = new JobProcess(this.settings);
    this.all.add(worker);
    void worker.ended.then(() => {
      this.all.delete(worker);
      this.idle.delete(worker);
    });
    await worker.ask();
    return worker;
  }

  private rest(worker: JobProcess): void {
    this.idle.add(worker);
    if (this.settings.staysReady) return;
    worker.whenIdleTooLong(() => {
      this.idle.delete(worker);
      worker.kill();
    });
  }
}
