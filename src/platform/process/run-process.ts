import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../errors';
import { BoundedOutput } from './bounded-output';
import { ProcessTree } from './process-tree';
import { onShutdown } from './shutdown';
import type { RunAs } from './users';

export interface ProcessOptions {
  /** The program and its arguments. No shell reads them. */
  readonly command: readonly string[];
  readonly cwd: string;
  /** Added to the allow-listed part of gridref's own environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** All of standard input, which is then closed. */
  readonly input?: string;
  readonly timeLimitMs: number;
  /** Whole seconds of CPU time for each process, which a busy machine does not use up. Needs `prlimit`. */
  readonly cpuLimitSeconds?: number;
  readonly user?: RunAs;
  /** For each stream; 1 MB by default. */
  readonly maxOutputBytes?: number;
  /** Which end of a longer stream to keep; the head by default. */
  readonly keep?: 'head' | 'tail';
  /** Ends the run as soon as standard output passes its limit. */
  readonly stopWhenFull?: boolean;
  /** Ends the run early. */
  readonly signal?: AbortSignal;
}

export interface ProcessResult {
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order of arrival. */
  readonly output: string;
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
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
  const tree = new ProcessTree();
  const cancelCleanUp = onShutdown(() => tree.endNow());
  try {
    const child = await start(options, tree);
    return typeof child === 'string' ? notStarted(child) : await supervise(child, options, tree);
  } finally {
    cancelCleanUp();
  }
}

/** The running program, or why there is none. */
async function start(
  options: ProcessOptions,
  tree: ProcessTree,
): Promise<ChildProcessWithoutNullStreams | string> {
  const { cwd, env, user } = options;
  const [program, ...args] = [...limitsPrefix(options, tree), ...options.command];
  try {
    const child = spawn(program, args, {
      cwd,
      env: { ...allowedEnvironment(user), ...env, ...tree.environment },
      // Node drops the supplementary groups whenever it sets these.
      uid: user?.uid,
      gid: user?.gid,
      detached: true,
    });
    if (child.pid !== undefined) tree.setRoot(child.pid);
    await once(child, 'spawn');
    return child;
  } catch (error) {
    const errno = typeof error === 'object' && error !== null && 'errno' in error ? Number(error.errno) : 0;
    return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
  }
}

let hasPrlimit: boolean | undefined;

/** `prlimit` sets the limits and then becomes the program, so it adds no process to the tree. */
function limitsPrefix({ cpuLimitSeconds }: ProcessOptions, tree: ProcessTree): string[] {
  const limits = ['--core=0', `--locks=${tree.mark}:`];
  hasPrlimit ??= spawnSync('prlimit', [...limits, '--', 'true']).status === 0;
  if (cpuLimitSeconds !== undefined) limits.push(`--cpu=${cpuLimitSeconds}:`);
  return hasPrlimit ? ['prlimit', ...limits, '--'] : [];
}

async function supervise(
  child: ChildProcessWithoutNullStreams,
  options: ProcessOptions,
  tree: ProcessTree,
): Promise<ProcessResult> {
  const { input, timeLimitMs, maxOutputBytes = DEFAULT_OUTPUT_BYTES, keep = 'head', stopWhenFull } = options;
  const [stdout, stderr, output] = Array.from({ length: 3 }, () => new BoundedOutput(maxOutputBytes, keep));
  const closed = once(child, 'close');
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
  await tree.end();
  await settlesWithin(closed, DRAIN_MS);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();

  const execFailure = /^prlimit: .*: ([^:\n]+)\n$/.exec(stderr.text().slice(0, 10_000));
  if (execFailure && [126, 127].includes(child.exitCode ?? 0)) {
    return notStarted(execFailure[1].toLowerCase());
  }
  return {
    stdout: stdout.text(),
    stderr: stderr.text(),
    output: output.text(),
    exitCode: child.exitCode,
    signal: child.signalCode,
    timedOut: !wasInTime || child.signalCode === 'SIGXCPU',
    truncated: stdout.truncated,
  };
}

async function settlesWithin(promise: Promise<unknown>, ms: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    // If gridref itself was kept waiting, what happened meanwhile is heard first.
    timer = setTimeout(() => setImmediate(resolve, false), ms);
  });
  try {
    return await Promise.race([promise.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}

function notStarted(startError: string): ProcessResult {
  const nothing = { stdout: '', stderr: '', output: '', timedOut: false, truncated: false };
  return { ...nothing, exitCode: null, signal: null, startError };
}

/** What compilers and runtimes need to find their own files. None of it is a secret. */
const ALLOWED = new Set(
  `PATH HOME USER LOGNAME LANG LANGUAGE TZ TERM TMPDIR TEMP TMP SYSTEMROOT PATHEXT
   JAVA_HOME CLASSPATH PYTHONPATH PYTHONHOME VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION NODE_PATH
   GOROOT GOPATH CARGO_HOME RUSTUP_HOME DOTNET_ROOT GEM_HOME GEM_PATH
   LD_LIBRARY_PATH LIBRARY_PATH CPATH SDKROOT DEVELOPER_DIR`.split(/\s+/),
);

/** The part of gridref's own environment that a student's program may see. */
function allowedEnvironment(user?: RunAs): NodeJS.ProcessEnv {
  const allowed = Object.entries(process.env).filter(
    ([name]) =>
      ALLOWED.has(name.toUpperCase()) || /^LC_(ALL|CTYPE|COLLATE|MESSAGES|NUMERIC|TIME)$/.test(name),
  );
  const identity = user && { HOME: user.home, USER: user.name, LOGNAME: user.name };
  return { ...Object.fromEntries(allowed), ...identity };
}
