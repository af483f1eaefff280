import { once } from 'node:events';
import { BoundedOutput } from './bounded-output';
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
  readonly timeLimitMs: number;
  /** For each stream; 1 MB by default. */
  readonly maxOutputBytes?: number;
  /** Which end of a longer stream to keep; the head by default. */
  readonly keep?: 'head' | 'tail';
  /** Ends the run as soon as standard output passes its limit. */
  readonly stopWhenFull?: boolean;
  /** Ends the run early. */
  readonly signal?: AbortSignal;
}

export interface ProcessResult extends Ending {
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order of arrival. */
  readonly output: string;
  /** It reached the time limit or the CPU limit. */
  readonly timedOut: boolean;
  /** Some of standard output was dropped. */
  readonly truncated: boolean;
  /** Why the program could not be started, such as "no such file or directory". */
  readonly startError?: string;
}

const DEFAULT_OUTPUT_BYTES = 1024 * 1024;
/** How long to wait for the streams to close, in case a process that could not be traced holds them open. */
const DRAIN_MS = 1_000;

/** Runs a program that is not trusted to end. Once the promise settles, all that it started has ended. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const started = await startProcess(options);
  return typeof started === 'string' ? notStarted(started) : supervise(started, options);
}

async function supervise({ child, end }: StartedProcess, options: ProcessOptions): Promise<ProcessResult> {
  const { input, timeLimitMs, maxOutputBytes = DEFAULT_OUTPUT_BYTES, keep = 'head', stopWhenFull } = options;
  const [stdout, stderr, output] = Array.from({ length: 3 }, () => new BoundedOutput(maxOutputBytes, keep));
  const closed = Promise.all([once(child.stdout, 'close'), once(child.stderr, 'close')]);
  const stopped = new Promise((stop) => {
    child.on('exit', stop);
    options.signal?.addEventListener('abort', stop);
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

  const wasInTime = await settlesWithin(stopped, timeLimitMs);
  const ending = await end();
  await settlesWithin(closed, DRAIN_MS);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();

  const startError = startErrorIn(stderr.text(), ending.exitCode);
  if (startError !== undefined) return notStarted(startError);
  return {
    stdout: stdout.text(),
    stderr: stderr.text(),
    output: output.text(),
    ...ending,
    timedOut: !wasInTime || ending.signal === 'SIGXCPU',
    truncated: stdout.truncated,
  };
}

function notStarted(startError: string): ProcessResult {
  const nothing = { stdout: '', stderr: '', output: '', timedOut: false, truncated: false };
  return { ...nothing, exitCode: null, signal: null, startError };
}
