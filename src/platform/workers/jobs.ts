import { createRequire } from 'node:module';
import { getPriority, setPriority } from 'node:os';
import path from 'node:path';
import { type ErrorCode, type FieldError, Refusal } from '../errors';
import { packagePath } from '../paths';

export type Job = (input: never) => unknown;

/** A file whose exported functions run in worker threads. Their inputs and results must be plain data. */
export interface JobFile<Jobs> {
  readonly path: string;
  /** Never set: it only carries the functions' types. */
  readonly types?: Jobs;
}

export interface JobRequest {
  readonly path: string;
  readonly name: string;
  readonly input: never;
}

/** A Refusal would lose its class and fields on the way between threads, so it travels as data. */
export type JobReply<Result> =
  | { readonly result: Result }
  | { readonly code: ErrorCode; readonly detail: string; readonly errors: readonly FieldError[] }
  /** Any other error cannot cross between processes at all. */
  | { readonly bug: string };

/** A thread gets 0.4 times a normal one's share of a busy core. Any less, and the machine's other programs starve it. */
const BACKGROUND_NICENESS = 4;

/** Names the `jobs.ts` in a folder without loading it. Threads run the built file, even for a caller in src/. */
export function jobsIn<Jobs extends Record<keyof Jobs, Job>>(folder: string): JobFile<Jobs> {
  const [, ...inside] = path.relative(packagePath(), folder).split(path.sep);
  return { path: packagePath('dist', ...inside, 'jobs.js') };
}

const load: (file: string) => Record<string, Job> = createRequire(__filename);
/** Even for a file that is loaded, `require` takes a tenth as long as a module's move. */
const loaded: Partial<Record<string, Record<string, Job>>> = {};

/** Runs a job in this thread. */
export async function runJob({ path: file, name, input }: JobRequest): Promise<JobReply<unknown>> {
  try {
    return { result: await (loaded[file] ??= load(file))[name](input) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { code: error.code, detail: error.message, errors: error.errors };
  }
}

/** Lets moves go first when the cores are busy. Only Linux keeps a priority for each thread. */
export function lowerThreadPriority(): void {
  if (process.platform === 'linux' && getPriority() < BACKGROUND_NICENESS) setPriority(BACKGROUND_NICENESS);
}
