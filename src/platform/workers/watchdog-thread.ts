import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { cpuMs } from '../cpu-time';
import { LAST_WORDS_FD, Field } from './watchdog';

/** For one call, and for how far a job may fall behind its pace. They leave time to answer within two seconds. */
const LIMIT_MS = 1_200;
const BEHIND_MS = 1_000;
const LOOK_MS = 20;
/** More of a core than a process uses while it waits for a job. */
const IDLE_SHARE = 0.1;

const TOO_LONG = 'it took more than a second, so it may be in an endless loop.';
const TOO_SLOW =
  'its calls are too slow for this request, and took more than a second. Send fewer moves at once.';

function watch({
  watched,
  megabytes,
  parent,
}: {
  watched: Int32Array;
  megabytes: number;
  parent: number;
}): void {
  const names = ["A game's module"];
  parentPort?.on('message', (name: string) => names.push(name));
  let before = { shared: watched.slice(), time: performance.now(), cpu: cpuMs() };
  let [callMs, behindMs, strayMs] = [0, 0, 0];
  setInterval(() => {
    const now = { shared: watched.slice(), time: performance.now(), cpu: cpuMs() };
    const [caller, pace] = [now.shared[Field.Caller], now.shared[Field.Pace]];
    const calls = (now.shared[Field.CallsEnded] - before.shared[Field.CallsEnded]) >>> 0;
    const isPaced = pace > 0 && now.shared[Field.Job] === before.shared[Field.Job];
    callMs = caller === 0 || calls > 0 ? 0 : callMs + now.time - before.time;
    // By CPU time, so that a busy machine does not make a long batch of sound moves fail.
    const workedMs = Math.min(now.cpu - before.cpu, now.time - before.time);
    behindMs = isPaced ? Math.max(0, behindMs + (caller === 0 ? 0 : workedMs) - (calls * pace) / 1000) : 0;
    // Between jobs, only a timer that a module left behind can keep the process busy.
    const isStray = now.shared[Field.Job] !== 0 && now.shared[Field.IsInJob] === 0 && calls === 0;
    strayMs = isStray ? Math.max(0, strayMs + workedMs - IDLE_SHARE * LOOK_MS) : 0;
    before = now;

    const name = names.at(caller) ?? names[0];
    if (Math.max(callMs, strayMs) > LIMIT_MS) stop(`${name}: ${TOO_LONG}`);
    // A single call that has used up most of the time is about to be stopped as such.
    if (behindMs > BEHIND_MS && callMs < BEHIND_MS - 10 * LOOK_MS) stop(`${name}: ${TOO_SLOW}`);
    if (process.memoryUsage.rss() > megabytes * 2 ** 20) stop(`${name}: it took too much memory.`);
    // In the middle of a long job, the other thread cannot hear that the server has gone.
    if (process.ppid !== parent) stop('The server has ended.');
  }, LOOK_MS);
}

function stop(why: string): void {
  try {
    writeSync(LAST_WORDS_FD, why);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

// eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- types do not cross threads
watch(workerData as Parameters<typeof watch>[0]);
