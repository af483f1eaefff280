import { getPriority, setPriority } from 'node:os';
import { type ErrorCode, type FieldError, Refusal } from '../errors';

/** Functions that a worker thread offers. Their inputs and results must be plain data. */
export type Jobs = Record<string, (input: never) => unknown>;

export interface JobRequest {
  readonly name: string;
  readonly input: never;
}

/** A Refusal would lose its class and fields on the way between threads, so it travels as data. */
export type JobReply<Result> =
  | { readonly result: Result }
  | { readonly code: ErrorCode; readonly detail: string; readonly errors: readonly FieldError[] };

const BACKGROUND_NICENESS = 10;

/** Makes the function that a pool calls in its threads. */
export function serveJobs(jobs: Jobs): (request: JobRequest) => JobReply<unknown> {
  return ({ name, input }) => {
    try {
      return { result: jobs[name](input) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { code: error.code, detail: error.message, errors: error.errors };
    }
  };
}

/** Lets moves go first when the cores are busy. Only Linux keeps a priority for each thread. */
export function yieldToRequests(): void {
  if (process.platform === 'linux' && getPriority() < BACKGROUND_NICENESS) setPriority(BACKGROUND_NICENESS);
}
