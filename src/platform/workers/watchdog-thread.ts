import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { LAST_WORDS_FD, Slot } from './watchdog';

/** What one job's calls may take beyond their pace. It leaves time to answer within two seconds. */
const LIMIT_MS = 1_200;
const LOOK_MS = 20;

function watch({ watched, megabytes }: { watched: Int32Array; megabytes: number }): void {
  const names = ["A game's module"];
  parentPort?.on('message', (name: string) => names.push(name));
  let [before, lookedAt, leftMs] = [watched.slice(), performance.now(), LIMIT_MS];
  setInterval(() => {
    const [now, time] = [watched.slice(), performance.now()];
    const [calls, pace] = [now[Slot.CallsEnded] - before[Slot.CallsEnded], now[Slot.Pace]];
    const startsAfresh = now[Slot.Job] !== before[Slot.Job] || (pace === 0 && calls !== 0);
    const spentMs = now[Slot.Caller] === 0 ? 0 : time - lookedAt;
    leftMs = startsAfresh ? LIMIT_MS : Math.min(LIMIT_MS, leftMs - spentMs + (Math.abs(calls) * pace) / 1000);
    [before, lookedAt] = [now, time];

    const caller = names.at(now[Slot.Caller]) ?? names[0];
    if (leftMs < 0) stop(`${caller}: it took more than a second. It may be in an endless loop, or too slow.`);
    if (process.memoryUsage.rss() > megabytes * 2 ** 20) stop(`${caller}: it took too much memory.`);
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
