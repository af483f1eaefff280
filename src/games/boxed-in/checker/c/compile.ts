import { readFile } from 'node:fs/promises';
import path from 'node:path';
import {
  LENIENT_C_FLAGS,
  type Limits,
  type Run,
  type Toolkit,
  withBuildFolder,
} from '../../../../autograder/build-folder';
import { joinLines, type Size } from '../../../../engine/grid';
import { unavailable } from '../../../../platform/errors';
import type { ProcessResult } from '../../../../platform/process/run-process';
import { SIZES } from '../rooms';
import { undefinedNames } from './messages';

/** The compiler's errors, or why it was stopped before it could give any. */
export type Failure = { readonly output: string } | { readonly stopped: string };

const TOOLKIT: Toolkit = {
  assets: 'boxed-in',
  advice: 'Checking needs a C compiler as cc on the PATH, and a temporary folder that may hold programs.',
};
const CPU_LIMIT_SECONDS = 5;
const HARNESS_TIME_LIMIT_MS = 120_000;
const HARNESS = 'gridref-harness.o';
const STUBS = 'gridref-stubs.c';
/** How a shell exits when it cannot start a command. */
const NOT_STARTED = [126, 127];
export const FLAGS = [
  '-std=gnu11',
  '-w',
  ...LENIENT_C_FLAGS,
  // The same code gets the same marks, whichever checks and tricks a system's compiler has on by default.
  '-O0',
  '-fno-builtin',
  '-fno-stack-protector',
  '-fsigned-char',
  '-fgnu89-inline',
];

let harness: Promise<Buffer> | undefined;

export function programFor({ rows, cols }: Size): string {
  return `./gridref-${rows}x${cols}`;
}

/** Builds the harness round `files` and the C text `supplied`, for each size of room, and then does `work`. */
export async function withPrograms<T>(
  files: ReadonlyMap<string, string>,
  supplied: string,
  limits: Limits,
  work: (run: Run) => Promise<T>,
): Promise<Failure | { readonly value: T }> {
  harness ??= compileHarness().catch((error: unknown) => {
    harness = undefined;
    throw error;
  });
  const all = new Map<string, string | Buffer>([...files, [HARNESS, await harness]]);
  return withBuildFolder(
    TOOLKIT,
    all,
    limits,
    async (run) => failureOf(await compileWithStubs(run, supplied, [])) ?? { value: await work(run) },
  );
}

/** One copy serves the whole class, so it is built as gridref's own user, where no student's code can change it. */
function compileHarness(): Promise<Buffer> {
  const limits = { deadline: performance.now() + HARNESS_TIME_LIMIT_MS };
  return withBuildFolder(TOOLKIT, new Map(), limits, async (run, folder) => {
    const { exitCode, stderr } = await run({ command: ['cc', ...FLAGS, '-c', 'gridref-harness.c'] });
    if (exitCode !== 0) throw unavailable(`cc cannot compile gridref's own harness:\n${stderr}`);
    return readFile(path.join(folder, HARNESS));
  });
}

/**
 * One shell builds every size, up to the first that fails, as each confined process is dear to start.
 * A function that is called but never defined gets a stub, so that it costs only the cases that reach it.
 */
async function compileWithStubs(
  run: Run,
  supplied: string,
  missing: readonly string[],
): Promise<ProcessResult> {
  const stubs = missing.map((name) => `void ${name}(void) { gridref_missing("${name}"); }`);
  const hasStubs = supplied !== '' || stubs.length > 0;
  const inputs = `gridref-calls.c ${HARNESS} ${hasStubs ? STUBS : ''} -lm`;
  const builds = SIZES.map(
    (size) =>
      `cc ${FLAGS.join(' ')} -DROWS=${size.rows} -DCOLS=${size.cols} -o ${programFor(size)} ${inputs}`,
  );
  const result = await run({
    command: ['/bin/sh', '-c', [...(hasStubs ? [`cat > ${STUBS}`] : []), ...builds].join(' && ')],
    input: joinLines(['#include "gridref-calls.h"', supplied, ...stubs]),
    cpuLimitSeconds: CPU_LIMIT_SECONDS,
  });
  const unknown = new Set(undefinedNames(result.stderr).filter((name) => !missing.includes(name)));
  if (result.exitCode === 0 || unknown.size === 0) return result;
  return compileWithStubs(run, supplied, [...missing, ...unknown]);
}

function failureOf({ exitCode, limit, timedOut, stderr }: ProcessResult): Failure | undefined {
  if (exitCode === 0) return undefined;
  if (limit !== undefined) return { stopped: `The compiler was stopped at ${limit}.` };
  if (timedOut) return { stopped: 'The time limit came before the compiler had finished.' };
  if (NOT_STARTED.includes(exitCode ?? 0)) {
    throw unavailable(`Cannot run cc: ${stderr.trim()}. ${TOOLKIT.advice}`);
  }
  return stderr.includes('time limit exceeded')
    ? { stopped: 'The compiler did not finish in time.' }
    : { output: stderr };
}
