// Stops a process whose calls into a game module take too long or too much memory. A second thread looks on, since this
// one may be in an endless loop. Where no watchdog was started, the calls are only counted.
import { writeSync } from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** The pipe on which a process says why it is about to end. */
export const LAST_WORDS_FD = 4;

/** The numbers that the two threads share. */
export enum Field {
  Job,
  CallsEnded,
  /** Which call is running, counted from 1, or 0. */
  Caller,
  /** The microseconds that each call may take, or 0 if only a single call can be too slow. */
  Pace,
  IsInJob,
}

const shared = new Int32Array(new SharedArrayBuffer(20));
const callers = new Map<string, number>();
let thread: Worker | undefined;

export function startWatchdog(megabytes: number): void {
  thread = new Worker(path.join(__dirname, 'watchdog-thread.js'), {
    workerData: { watched: shared, megabytes, parent: process.ppid },
    execArgv: [],
  });
  thread.unref();
  process.on('exit', () => {
    const caller = [...callers.keys()].at(shared[Field.Caller] - 1);
    if (shared[Field.Caller] > 0) writeSync(LAST_WORDS_FD, `${caller}: it ended its process.`);
  });
}

/** A job runs without a pause, so it is over by the next tick. */
export function beginJob(): void {
  shared[Field.IsInJob] = 1;
  process.nextTick(() => (shared[Field.IsInJob] = 0));
  shared[Field.Pace] = 0;
  Atomics.add(shared, Field.Job, 1);
}

/** For a job that someone waits for. It is stopped too if its calls, taken together, fall far behind this pace. */
export function requirePace(microsecondsPerCall: number): void {
  shared[Field.Pace] = microsecondsPerCall;
}

/** Starts the clock. `caller` begins the sentence that tells why the process was stopped. */
export function beginCall(caller: string): void {
  let number = callers.get(caller);
  if (number === undefined) {
    callers.set(caller, (number = callers.size + 1));
    thread?.postMessage(caller);
  }
  Atomics.store(shared, Field.Caller, number);
}

export function endCall(): void {
  shared[Field.CallsEnded]++;
  Atomics.store(shared, Field.Caller, 0);
}
