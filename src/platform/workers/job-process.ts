import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { ErrorCode, Refusal } from '../errors';
import { LAST_WORDS_FD } from './watchdog';

export interface ProcessMessage {
  readonly reply?: object;
  /** Whether it has started, or has ended a batch. */
  readonly isReady: boolean;
}

/** Something outside gridref ended a job's process, as the kernel does when the machine is out of memory. */
export class LostProcess extends Refusal {
  constructor() {
    super(ErrorCode.Unavailable, 'The process that runs game modules ended. Try again.');
  }
}

/** One child process, which runs batches of jobs. Its script calls `serveJobs`. */
export class JobProcess {
  /** Rejects, with the reason, if it ends first. */
  readonly started: Promise<void>;
  readonly ended: Promise<unknown>;
  private readonly child: ChildProcess;
  private listener?: { reply: (reply: unknown) => void; ready: () => void; end: (why: Refusal) => void };

  /** The script gets `data` and `megabytes` as its one argument, in JSON. */
  constructor(script: string, data: object, megabytes: number) {
    this.child = fork(script, [JSON.stringify({ ...data, megabytes })], {
      execArgv: [`--max-old-space-size=${megabytes}`, '--max-semi-space-size=2'],
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', 'pipe'],
    }).on('message', ({ reply, isReady }: ProcessMessage) => {
      if (reply) this.listener?.reply(reply);
      if (isReady) this.listener?.ready();
    });
    this.started = this.listen(() => undefined);
    this.ended = this.whyEnded().then((why) => this.listener?.end(why));
  }

  /** Gives the replies in order. A slow batch ends early, and one whose process ends rejects with the reason. */
  run(requests: readonly object[], reply: (reply: unknown) => void): Promise<void> {
    // A send fails only if the process has ended, which is reported as such.
    this.child.send(requests, () => undefined);
    return this.listen(reply);
  }

  kill(): void {
    this.child.kill('SIGKILL');
  }

  private listen(reply: (reply: unknown) => void): Promise<void> {
    return new Promise((ready, end) => (this.listener = { reply, ready, end }));
  }

  private async whyEnded(): Promise<Refusal> {
    const pipe = this.child.stdio.at(LAST_WORDS_FD);
    const ending = Promise.all([pipe instanceof Readable ? text(pipe) : '', once(this.child, 'close')]);
    const [lastWords] = await ending.catch(() => ['']);
    if (lastWords) return new Refusal(ErrorCode.Internal, lastWords);
    // V8 aborts by itself when a single allocation is larger than the heap.
    return ['SIGABRT', 'SIGTRAP'].includes(this.child.signalCode ?? '')
      ? new Refusal(ErrorCode.Internal, "A game's module took too much memory, so nothing was changed.")
      : new LostProcess();
  }
}
