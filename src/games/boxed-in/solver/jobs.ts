import { serveJobs, yieldToRequests } from '../../../platform/workers/jobs';
import { type GeneratedLevel, generateLevel, type GeneratorSettings } from '../generator/generate';
import type { Room } from '../rules/room';
import { type BoxedInHint, hintBoxedIn } from './hint';
import { solveJob } from './solve-job';

const jobs = {
  solve: solveJob,

  hint: ({ start, line, timeLimitMs }: { start: Room; line: string; timeLimitMs: number }): BoxedInHint =>
    hintBoxedIn(start, line, timeLimitMs),

  generate: ({ settings, seed }: { settings: GeneratorSettings; seed: number }): GeneratedLevel =>
    generateLevel(settings, { seed }),
};

export type SearchJobs = typeof jobs;
export const run = serveJobs(jobs);
yieldToRequests();
