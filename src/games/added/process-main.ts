import { fromJson } from '../../platform/db/database';
import { keepHeapsSmall } from '../../platform/memory';
import { lowerThreadPriority } from '../../platform/workers/jobs';
import { serveJobs } from '../../platform/workers/serve-jobs';
import { startWatchdog } from '../../platform/workers/watchdog';
import '../../play/jobs';
import { registerTask } from '../../play/registry';
import type { ModuleFile } from './load';
import { reloadGames } from './loaded';
import { playTask } from './task';

// Every process that runs game modules for a server starts here.

const { modules, megabytes, isBackground } = fromJson<{
  readonly modules: readonly ModuleFile[];
  readonly megabytes: number;
  readonly isBackground?: boolean;
}>(process.argv[2]);

registerTask(playTask);
keepHeapsSmall();
startWatchdog(megabytes);
void reloadGames(modules).then(() => {
  if (isBackground) lowerThreadPriority();
  serveJobs();
});
