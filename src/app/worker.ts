import { workerData } from 'piscina';
import { lowerThreadPriority, runJob } from '../platform/workers/jobs';

// Every worker thread starts here.

const settings: unknown = workerData;
if (settings instanceof Object && 'isBackground' in settings) lowerThreadPriority();

export const run = runJob;
