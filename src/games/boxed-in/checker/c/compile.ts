import { availableParallelism } from 'node:os';
import { paragraphs } from '../../../../autograder/reports/marked';
import { joinLines, type Size } from '../../../../engine/grid';
import { unavailable } from '../../../../platform/errors';
import { mapInParallel } from '../../../../platform/process/parallel';
import type { ProcessResult } from '../../../../platform/process/run-process';
import { PROTOTYPES, sourceName } from './adapt';
import type { Run } from './build-folder';
import { explainErrors, undefinedNames } from './messages';
import type { SourceFile } from './read-source';

const CPU_LIMIT_SECONDS = 5;
const FLAGS = [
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

/** Builds the harness round the student's code for each size. If that fails, it says why, for the student. */
export async function compile(
  run: Run,
  sources: readonly SourceFile[],
  sizes: readonly Size[],
): Promise<string | undefined> {
  const harness = await cc(run, ['-c', 'gridref-harness.c']);
  if (harness.timedOut) return 'The time limit came before the compiler had finished.';
  if (harness.exitCode !== 0) {
    throw unavailable(`cc cannot compile gridref's own harness:\n${harness.stderr}`);
  }

  const missing = new Set<string>();
  const build = async (size: Size): Promise<string | undefined> => {
    const result = await linkWithStubs(run, size, missing);
    return result.exitCode === 0 ? undefined : explainFailure(run, size, result, sources);
  };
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
async function linkWithStubs(run: Run, size: Size, missing: Set<string>): Promise<ProcessResult> {
  const names = [...missing];
  const stubs = joinLines([
    'void gridref_missing(const char *);',
    ...names.map((name) => `void ${name}(void) { gridref_missing("${name}"); }`),
  ]);
  const inputs = ['gridref-calls.c', 'gridref-harness.o', ...(names.length > 0 ? ['-x', 'c', '-'] : [])];
  const result = await cc(run, [...sizeFlags(size), '-o', programFor(size), ...inputs, '-lm'], stubs);
  const unknown = undefinedNames(result.stderr).filter((name) => !names.includes(name));
  if (result.exitCode === 0 || unknown.length === 0) return result;
  for (const name of unknown) missing.add(name);
  return linkWithStubs(run, size, missing);
}

async function explainFailure(
  run: Run,
  size: Size,
  failure: ProcessResult,
  sources: readonly SourceFile[],
): Promise<string> {
  if (failure.limit !== undefined) return `The compiler was stopped at ${failure.limit}.`;
  if (failure.timedOut || failure.stderr.includes('time limit exceeded')) {
    return 'The compiler did not finish in time.';
  }
  // Without the harness's calls after it, an unclosed brace is reported in the student's own file.
  const alone = await cc(run, [...sizeFlags(size), '-fsyntax-only', sourceName(0)]);
  if (alone.exitCode !== 0) return explainErrors(alone.stderr || failure.stderr, sources);
  const prototypes = Object.values(PROTOTYPES).map((prototype) => `    ${prototype}`);
  return paragraphs(
    explainErrors(failure.stderr, sources),
    ['The course calls the functions as:', ...prototypes].join('\n'),
  );
}
