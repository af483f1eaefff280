import { spawnSync } from 'node:child_process';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Activity, activityOf, inputOf } from './activity';
import { BoundedOutput } from './bounded-output';
import {
  type Ending,
  settlesWithin,
  type StartedProcess,
  startErrorIn,
  type StartOptions,
  startProcess,
} from './start-process';

/** What a program printed on standard output since it was last listened to, and why it printed no more. */
export interface Reply {
  readonly text: string;
  /** It is `stuck` by its own doing, and `late` if the deadline came first. */
  readonly state: 'asking' | 'exited' | 'stuck' | 'flooding' | 'late';
}

/** How long a program that has printed `text` must go on like this, in silence, for its reply to count as whole. */
export type Patience = (text: string, activity: Activity) => number;

export interface Farewell extends Ending {
  /** The end of both streams, in the order of arrival. */
  readonly output: string;
  readonly startError?: string;
}

const OUTPUT_KEPT = 10_000;
const DRAIN_MS = 1_000;
const LIST_KEPT_MS = { idle: 100, asleep: 10 };
/** Polls grow rarer as a wait grows longer. */
const POLL = { shareOfWait: 0.1, mostMs: 20 };

/** A program that is answered line by line, each time that it asks. */
export class Conversation {
  private readonly output = new BoundedOutput(OUTPUT_KEPT, 'tail');
  private readonly input: string | undefined;
  private readonly drained: Promise<unknown>;
  private pids: number[] = [];
  private listedAt = -Infinity;
  private unread = '';
  private length = 0;
  private ending?: Promise<Ending>;

  /** Gives the reason instead, if the program cannot be started. `deadline` is on the clock of `performance.now`. */
  static async start(
    options: StartOptions,
    maxLength: number,
    deadline = Infinity,
  ): Promise<Conversation | string> {
    const started = await startProcess({ ...options, env: { ...terminalBuffering(), ...options.env } });
    return typeof started === 'string'
      ? started
      : new Conversation(started, maxLength, deadline, options.confinement?.sandbox !== undefined);
  }

  private constructor(
    private readonly started: StartedProcess,
    private readonly maxLength: number,
    private readonly deadline: number,
    private readonly isSandboxed: boolean,
  ) {
    const { pid = 0, stdin, stdout, stderr } = started.child;
    this.input = inputOf(pid);
    this.drained = Promise.all(
      [stdout, stderr].map((stream) => new Promise((resolve) => stream.once('close', resolve))),
    );
    stdin.on('error', () => undefined);
    stderr.on('data', (chunk: Buffer) => this.output.add(chunk));
    stdout.setEncoding('utf8').on('data', (text: string) => {
      if (this.length <= maxLength) this.unread += text;
      this.length += text.length;
      this.output.add(Buffer.from(text));
    });
  }

  /** The time that the program has spent computing or asleep, as last sampled. */
  get ownMs(): number {
    return this.started.meter.usage.ownMs;
  }

  say(line: string): void {
    this.started.child.stdin.write(`${line}\n`);
  }

  /**
   * Waits until the program reads its input, or has taken `limitMs` of its own time. Where the system cannot show
   * a read, `patience` decides.
   */
  async listen(limitMs: number, patience: Patience): Promise<Reply> {
    const state = await this.wait(limitMs, patience);
    if (state === 'exited') await this.end();
    const text = this.unread;
    this.unread = '';
    return { text, state };
  }

  /** Ends all that the program started. It must be called. */
  async close(): Promise<Farewell> {
    const ending = await this.end();
    const output = this.output.text();
    return { ...ending, output, startError: startErrorIn(output, ending.exitCode) };
  }

  private async wait(limitMs: number, patience: Patience): Promise<Reply['state']> {
    const { child } = this.started;
    const [startedAt, ownMsAtStart] = [performance.now(), this.ownMs];
    let last = { activity: 'running', length: this.length, at: startedAt, ownMs: ownMsAtStart };
    for (let now = startedAt; ;) {
      await sleep(Math.min((now - startedAt) * POLL.shareOfWait, POLL.mostMs));
      now = performance.now();
      const { ownMs } = this;
      const activity = this.activity();
      await this.readAll();
      if (this.length > this.maxLength) return 'flooding';
      if (child.exitCode !== null || child.signalCode !== null) return 'exited';
      if (activity === 'reading') return 'asking';
      // Samples of its own time are too coarse to time a short silence alone.
      const silentMs = Math.min(now - last.at, activity === 'unknown' ? Infinity : ownMs - last.ownMs);
      if (activity !== last.activity || this.length !== last.length) {
        last = { activity, length: this.length, at: performance.now(), ownMs: this.ownMs };
      } else if (silentMs >= patience(this.unread, activity)) {
        return activity === 'idle' || activity === 'unknown' ? 'asking' : 'stuck';
      }
      if (ownMs - ownMsAtStart >= limitMs) return 'stuck';
      if (now >= this.deadline) return 'late';
    }
  }

  /** Listing the processes is slow, so it is done only when those known so far do not settle the matter. */
  private activity(): Activity {
    const known = activityOf(this.pids, this.input);
    const isFresh =
      known !== 'unknown' &&
      performance.now() - this.listedAt < LIST_KEPT_MS[known === 'idle' ? 'idle' : 'asleep'];
    if (known === 'reading' || known === 'running' || isFresh) return known;
    this.listedAt = performance.now();
    this.pids = this.started.pids();
    const activity = activityOf(this.pids, this.input);
    // A sandbox needs /proc, so there the program is yet to start, or has just ended.
    return activity === 'unknown' && this.isSandboxed ? 'running' : activity;
  }

  /** What a blocked program has written is in the pipe already, and two turns of the event loop span a read. */
  private async readAll(): Promise<void> {
    for (let before = -1; before < this.length && this.length <= this.maxLength;) {
      before = this.length;
      await nextTurn();
      await nextTurn();
    }
  }

  private async end(): Promise<Ending> {
    const { child, end } = this.started;
    const ending = await (this.ending ??= end());
    await settlesWithin(this.drained, DRAIN_MS);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    return ending;
  }
}

let buffering: Record<string, string> | undefined;

/**
 * On a pipe, C's library holds a prompt back while the program waits for the answer. The variables that `stdbuf`
 * sets make it flush before each read, as on a terminal.
 */
function terminalBuffering(): Record<string, string> {
  if (buffering) return buffering;
  const { error, stdout } = spawnSync('stdbuf', ['-i0', '-oL', 'env'], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
  });
  const found = error ? [] : [...stdout.matchAll(/^(_STDBUF_\w|LD_PRELOAD)=(.*)$/gm)];
  return (buffering = {
    ...Object.fromEntries(found.map(([, name, value]) => [name, value])),
    PYTHONUNBUFFERED: '1',
    // The address sanitizer would refuse to run behind a preloaded library.
    ASAN_OPTIONS: 'verify_asan_link_order=0',
  });
}
