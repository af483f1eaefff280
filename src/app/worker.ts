import { workerData } from 'piscina';
import { type ModuleFile, reloadGames } from '../games';
import { collectGarbage } from '../platform/memory';
import { type JobReply, type JobRequest, lowerThreadPriority, runJob } from '../platform/workers/jobs';

// Every worker thread starts here.

interface WorkerData {
  readonly isBackground?: boolean;
  readonly modules?: readonly ModuleFile[];
}

// eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- types do not cross threads
const { isBackground, modules = [] } = (workerData ?? {}) as WorkerData;
if (isBackground) lowerThreadPriority();

const gamesLoaded = modules.length > 0 ? reloadGames(modules) : undefined;

/** Searches and pictures leave much behind them. A collection takes about 10 ms. */
const COLLECT_AFTER_MS = 100;
let workedMs = 0;

export async function run(request: JobRequest): Promise<JobReply<unknown>> {
  await gamesLoaded;
  const startedAt = performance.now();
  const reply = await runJob(request);
  workedMs += performance.now() - startedAt;
  if (isBackground && workedMs > COLLECT_AFTER_MS) {
    workedMs = 0;
    setImmediate(collectGarbage);
  }
  return reply;
}
