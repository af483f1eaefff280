import { availableParallelism } from 'node:os';
import { Pool } from './pool';

export const DEFAULT_SEARCH_THREADS = Math.max(2, Math.min(4, availableParallelism() - 1));

/** Three pools, so that a long search never delays a picture, and neither delays a student's attempt. */
export class Workers {
  readonly search: Pool;
  readonly general: Pool;
  readonly deals: Pool;

  /** `script` and `workerData` are as for a Pool. Threads that no attempt waits for also get `isBackground`. */
  constructor(script: string, workerData: object, searchThreads = DEFAULT_SEARCH_THREADS) {
    this.search = new Pool({
      script,
      workerData: { ...workerData, isBackground: true },
      threads: searchThreads,
      maxWaiting: 16 * searchThreads,
      sparesAThread: true,
      dropsAbandoned: true,
      purpose: 'with other searches',
    });
    this.general = new Pool({
      script,
      workerData: { ...workerData, isBackground: true },
      threads: 2,
      maxWaiting: 128,
      sparesAThread: true,
      dropsAbandoned: true,
      purpose: 'with pictures and files',
    });
    this.deals = new Pool({
      script,
      workerData,
      threads: DEFAULT_SEARCH_THREADS,
      maxWaiting: 5_000,
      sparesAThread: false,
      dropsAbandoned: false,
      purpose: 'dealing and scoring games',
    });
  }

  get load(): number {
    return this.search.load + this.general.load + this.deals.load;
  }

  async close(): Promise<void> {
    await Promise.all([this.search.close(), this.general.close(), this.deals.close()]);
  }
}
