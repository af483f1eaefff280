import { workerData } from 'piscina';
import type { ModuleFile } from '../games';
import { collectGarbage } from '../platform/memory';
import { packagePath } from '../platform/paths';
import { type JobReply, type JobRequest, lowerThreadPriority, runJob } from '../platform/workers/jobs';

// Every worker thread starts here.

interface WorkerData {
  readonly isBackground?: boolean;
  readonly modules?: readonly ModuleFile[];
}

// eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- types do not cross threads
const { isBackground, modules = [] } = (workerData ?? {}) as WorkerData;
if (isBackground) lowerThreadPriority();

const GAMES_FOLDER = packagePath('dist', 'games');
let gamesLoaded: Promise<void> | undefined;

async function loadGames(): Promise<void> {
  const { reloadGames } = await import('../games/index.js');
  if (modules.length > 0) await reloadGames(modules);
}

/** Searches and pictures leave much behind them. A collection takes about 10 ms. */
const COLLECT_AFTER_MS = 100;
let workedMs = 0;

export async function run(request: JobRequest): Promise<JobReply<unknown>> {
  // Loading every game takes 0.2 s, which a built-in game's own job, such as a search, can do without.
  if (modules.length > 0 || !request.path.startsWith(GAMES_FOLDER)) await (gamesLoaded ??= loadGames());
  const startedAt = performance.now();
  const reply = await runJob(request);
  workedMs += performance.now() - startedAt;
  if (isBackground && workedMs > COLLECT_AFTER_MS) {
    workedMs = 0;
    setImmediate(collectGarbage);
  }
  return reply;
}
