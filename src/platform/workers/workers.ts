import { availableParallelism } from 'node:os';
import type { DealJobs } from '../../course/attempts/jobs';
import type { SearchJobs } from '../../games/boxed-in/solver/jobs';
import type { ChoreJobs } from '../../play/jobs';
import { Pool } from './pool';

export const DEFAULT_SEARCH_THREADS = Math.max(2, Math.min(4, availableParallelism() - 1));

/** Three pools, so that a long search never delays a picture, and neither delays a student's attempt. */
export class Workers {
  readonly search: Pool<SearchJobs>;
  readonly general = new Pool<ChoreJobs>({
    script: 'play/jobs.js',
    threads: 2,
    maxWaiting: 128,
    purpose: 'with pictures and files',
  });
  readonly deals = new Pool<DealJobs>({
    script: 'course/attempts/jobs.js',
    threads: DEFAULT_SEARCH_THREADS,
    maxWaiting: 5_000,
    purpose: 'dealing games',
  });

  constructor(searchThreads = DEFAULT_SEARCH_THREADS) {
    this.search = new Pool({
      script: 'games/boxed-in/solver/jobs.js',
      threads: searchThreads,
      maxWaiting: 16 * searchThreads,
      purpose: 'with other searches',
    });
  }

  get load(): number {
    return this.search.load + this.general.load + this.deals.load;
  }

  async close(): Promise<void> {
    await Promise.all([this.search.close(), this.general.close(), this.deals.close()]);
  }
}
