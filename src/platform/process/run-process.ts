import { once } from 'node:events';
import { BoundedOutput } from './bounded-output';
import { Interference } from './interference';
import { NO_USAGE, type Usage, wallLimitFor } from './meter';
import {
  type Ending,
  settlesWithin,
  type StartedProcess,
  startErrorIn,
  type StartOptions,
  startProcess,
} from './start-process';

export interface ProcessOptions extends StartOptions {
  /** All of standard input, which is then closed. */
  readonly input?: string;
  /** Of the program's own time, which leaves out any wait for a core. */
  readonly timeLimitMs: number;
  /** By the real clock. To reach it first is the machine's doing. */
  readonly wallLimitMs?: number;
  /** For each stream; 1 MB by default. */
  readonly maxOutputBytes?: number;
  /** Which end of a longer stream to keep; the head by default. */
  readonly keep?: 'head' | 'tail';
  /** Ends the run as soon as standard output passes its limit. */
  readonly stopWhenFull?: boolean;
  /** Ends the run early. */
  readonly signal?: AbortSignal;
  /** Hears what the run has used so far, at least ten times a second. */
  readonly onUsage?: (usage: Usage) => void;
  /** Whether the program is known to have run. If so, nothing that it printed can pass for a failure to start it. */
  readonly hasRun?: () => Promise<boolean>;
}

export interface ProcessResult extends Ending {
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order of arrival. */
  readonly output: string;
  /** It used up its own time or its CPU time. */
  readonly timedOut: boolean;
  /** Whether it timed out by computing, or by sitting asleep or blocked. */
  readonly timeout?: 'cpu' | 'idle';
  /** Some of standard output was dropped. */
  readonly truncated: boolean;
  /** Why the program could not be started, such as "no such file or directory". */
  readonly startError?: string;
}

type Overrun = Pick<ProcessResult, 'timeout' | 'interference'>;

const DEFAULT_OUTPUT_BYTES = 1024 * 1024;
/** How long to wait for the streams to close, in case a process that could not be traced holds them open. */
const DRAIN_MS = 1_000;

/**
 * Runs a program that is not trusted to end. Once the promise settles, all that it started has ended.
 * It throws an `Interference` rather than give a result that the program did not decide.
 */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const result = await observeProcess(options);
  if (result.interference !== undefined) throw new Interference(result.interference);
  return result;
}

/** Like `runProcess`, for a caller to whom the way that a run ends may not matter. It must read `interference`. */
export async function observeProcess(options: ProcessOptions): Promise<ProcessResult> {
  // The kernel counts in ticks, and on a busy machine may stop a program well short of its time. It is only a backstop.
  const cpuLimitSeconds = options.cpuLimitSeconds && options.cpuLimitSeconds + 1;
  const started = await startProcess({ ...options, cpuLimitSeconds });
  return typeof started === 'string' ? notStarted(started) : supervise(started, options);
}

async function supervise(
  { child, meter, end }: StartedProcess,
  options: ProcessOptions,
): Promise<ProcessResult> {
  const { input, maxOutputBytes = DEFAULT_OUTPUT_BYTES, keep = 'head', stopWhenFull } = options;
  const [stdout, stderr, output] = Array.from({ length: 3 }, () => new BoundedOutput(maxOutputBytes, keep));
  const closed = Promise.all([once(child.stdout, 'close'), once(child.stderr, 'close')]);
  const startedAt = performance.now();
  const stopped = new Promise<Overrun | undefined>((stop) => {
    child.on('exit', () => stop(undefined));
    if (options.signal?.aborted) stop(undefined);
    options.signal?.addEventListener('abort', () => stop(undefined));
    meter.onSample = (usage): void => {
      options.onUsage?.(usage);
      const overrun = overrunOf(usage, performance.now() - startedAt, options);
      // An exit that has already happened is heard first.
      if (overrun) setImmediate(stop, overrun);
    };
    child.stdout.on('data', (chunk: Buffer) => {
      stdout.add(chunk);
      output.add(chunk);
      if (stopWhenFull && stdout.truncated) stop(undefined);
    });
  });
  child.stderr.on('data', (chunk: Buffer) => {
    stderr.add(chunk);
    output.add(chunk);
  });
  // A program need not read its input.
  child.stdin.on('error', () => undefined).end(input);

  const overrun = await stopped;
  const ending = await end();
  await settlesWithin(closed, DRAIN_MS);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();

  const startError = (await options.hasRun?.()) ? undefined : startErrorIn(stderr.text(), ending.exitCode);
  if (startError !== undefined) return notStarted(startError);
  const timeout = ending.signal === 'SIGXCPU' ? 'cpu' : overrun?.timeout;
  return {
    stdout: stdout.text(),
    stderr: stderr.text(),
    output: output.text(),
    ...ending,
    interference: overrun?.interference ?? ending.interference,
    timedOut: timeout !== undefined,
    timeout,
    truncated: stdout.truncated,
  };
}

function overrunOf({ cpuMs, ownMs }: Usage, wallMs: number, options: ProcessOptions): Overrun | undefined {
  const {
    command,
    timeLimitMs,
    cpuLimitSeconds = Infinity,
    wallLimitMs = wallLimitFor(timeLimitMs),
  } = options;
  if (cpuMs > cpuLimitSeconds * 1000) return { timeout: 'cpu' };
  if (ownMs >= timeLimitMs) return { timeout: cpuMs > ownMs / 2 ? 'cpu' : 'idle' };
  if (wallMs < wallLimitMs) return undefined;
  const [had, passed] = [ownMs, wallMs].map((ms) => (ms / 1000).toFixed(1));
  return {
    interference: `Time ran out when ${command[0]} had had only ${had} s of ${passed} s. The machine may be too busy.`,
  };
}

function notStarted(startError: string): ProcessResult {
  const nothing = { stdout: '', stderr: '', output: '', timedOut: false, truncated: false };
  return { ...nothing, exitCode: null, signal: null, usage: NO_USAGE, startError };
}
