import { availableParallelism } from 'node:os';
import { joinLines, type Size } from '../../../../engine/grid';
import { unavailable } from '../../../../platform/errors';
import { mapInParallel } from '../../../../platform/process/parallel';
import type { ProcessResult } from '../../../../platform/process/run-process';
import type { Run } from './build-folder';
import { undefinedNames } from './messages';

/** The compiler's errors, or why it was stopped before it could give any. */
export type Failure = { readonly output: string } | { readonly stopped: string };

const CPU_LIMIT_SECONDS = 5;
export const FLAGS = [
  '-std=gnu11',
  // Warnings are not marked, though newer compilers turn these into errors.
  '-w',
  '-Wno-implicit-function-declaration',
  '-Wno-implicit-int',
  '-Wno-incompatible-pointer-types',
  '-Wno-int-conversion',
  '-Wno-return-type',
  // The same code gets the same marks, whichever checks and tricks a system's compiler has on by default.
  '-O0',
  '-fno-builtin',
  '-fno-stack-protector',
  '-fsigned-char',
  '-fgnu89-inline',
];

export function programFor({ rows, cols }: Size): string {
  return `./gridref-${rows}x${cols}`;
}

/** A quick look for errors, which builds nothing. */
export async function findErrors(run: Run, size: Size): Promise<Failure | undefined> {
  return failureOf(await cc(run, [...sizeFlags(size), '-fsyntax-only', 'gridref-calls.c']));
}

/** Builds the harness round the student's code, and the C text `supplied`, for each size. */
export async function compile(
  run: Run,
  sizes: readonly Size[],
  supplied: string,
): Promise<Failure | undefined> {
  const harness = await cc(run, ['-c', 'gridref-harness.c']);
  if (harness.timedOut) return { stopped: 'The time limit came before the compiler had finished.' };
  if (harness.exitCode !== 0) {
    throw unavailable(`cc cannot compile gridref's own harness:\n${harness.stderr}`);
  }

  const missing = new Set<string>();
  const build = async (size: Size): Promise<Failure | undefined> =>
    failureOf(await linkWithStubs(run, size, missing, supplied));
  // The first build finds the errors and the missing functions, which spares the others.
  const [first, ...rest] = sizes;
  return (await build(first)) ?? (await mapInParallel(rest, availableParallelism(), build)).find(Boolean);
}

function cc(run: Run, args: readonly string[], input?: string): Promise<ProcessResult> {
  return run({ command: ['cc', ...FLAGS, ...args], input, cpuLimitSeconds: CPU_LIMIT_SECONDS });
}

function sizeFlags({ rows, cols }: Size): string[] {
  return [`-DROWS=${rows}`, `-DCOLS=${cols}`];
}

/** A function that is called but never defined gets a stub, so that it costs only the cases that reach it. */
async function linkWithStubs(
  run: Run,
  size: Size,
  missing: Set<string>,
  supplied: string,
): Promise<ProcessResult> {
  const names = [...missing];
  const stubs = joinLines([
    '#include "gridref-calls.h"',
    supplied,
    ...names.map((name) => `void ${name}(void) { gridref_missing("${name}"); }`),
  ]);
  const inputs = [
    'gridref-calls.c',
    'gridref-harness.o',
    ...(names.length > 0 || supplied ? ['-x', 'c', '-'] : []),
  ];
  const result = await cc(run, [...sizeFlags(size), '-o', programFor(size), ...inputs, '-lm'], stubs);
  const unknown = undefinedNames(result.stderr).filter((name) => !names.includes(name));
  if (result.exitCode === 0 || unknown.length === 0) return result;
  for (const name of unknown) missing.add(name);
  return linkWithStubs(run, size, missing, supplied);
}

function failureOf({ exitCode, limit, timedOut, stderr }: ProcessResult): Failure | undefined {
  if (exitCode === 0) return undefined;
  if (limit !== undefined) return { stopped: `The compiler was stopped at ${limit}.` };
  const isLate = timedOut || stderr.includes('time limit exceeded');
  return isLate ? { stopped: 'The compiler did not finish in time.' } : { output: stderr };
}
