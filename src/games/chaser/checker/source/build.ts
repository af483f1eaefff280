import { LENIENT_C_FLAGS, type Run } from '../../../../autograder/build-folder';
import { plainHead } from '../../../../autograder/reports/plain-text';
import { unavailable } from '../../../../platform/errors';
import { mapInParallel } from '../../../../platform/process/parallel';
import type { ProcessResult } from '../../../../platform/process/run-process';
import type { Unit } from './adapt';
import type { Source } from './read-sources';

export const PROGRAM = 'gridref-game';

const CPU_LIMIT_SECONDS = 30;
const JOBS = 2;
const MAX_ERRORS = 6;
const MAX_LINE_LENGTH = 200;
// Warnings are not marked, and the same code gets the same marks whatever a system's compiler has on by default.
const FLAGS = ['-c', '-w', '-O0', '-fsigned-char', '-fno-stack-protector', '-U_FORTIFY_SOURCE', '-I.'];
const LENIENT = ['-include', 'gridref-lenient.h'];
const C_FLAGS = ['-x', 'c', '-std=gnu11', '-fcommon', ...LENIENT_C_FLAGS];
const CPP_FLAGS = ['-x', 'c++', '-fpermissive', '-Wno-narrowing'];
/** The ways to compile a file, in the order that they are tried. Later standards take names such as `byte`. */
const WAYS = {
  c: [C_FLAGS, [...C_FLAGS, ...LENIENT]],
  cpp: [
    [...CPP_FLAGS, '-std=gnu++2a'],
    [...CPP_FLAGS, '-std=gnu++2a', ...LENIENT],
    [...CPP_FLAGS, '-std=gnu++14', ...LENIENT],
  ],
};

/** Builds PROGRAM in the folder of `run`. If that fails, it says why, for the student. */
export async function build(
  run: Run,
  units: readonly Unit[],
  sources: readonly Source[],
): Promise<string | undefined> {
  const all = [...units, { name: 'gridref-console.c', isC: true }];
  const results = await mapInParallel(all, JOBS, (unit) => compile(run, unit));
  const failures = results.filter(({ exitCode }) => exitCode !== 0);
  const ownResult = results[units.length];
  if (failures.some(({ timedOut }) => timedOut)) return 'The compiler did not finish in time.';
  if (failures.includes(ownResult)) {
    throw unavailable(`cc cannot compile gridref's own code:\n${ownResult.stderr}`);
  }
  if (failures.includes(results[0])) return explain(failures, sources);

  // From an archive the linker takes only what it needs, so a stale or broken file that nothing uses does no harm.
  const others = units.filter((_, at) => at > 0 && results[at].exitCode === 0).map(objectOf);
  if (others.length > 0) await runTool(run, ['ar', 'rcs', 'gridref-rest.a', ...others]);
  const inputs = [
    objectOf(units[0]),
    ...(others.length > 0 ? ['gridref-rest.a'] : []),
    objectOf(all[units.length]),
  ];
  const linker = units.every(({ isC }) => isC) ? 'cc' : 'c++';
  const linked = await runTool(run, [linker, '-o', PROGRAM, ...inputs, '-lm', '-pthread']);
  if (linked.timedOut) return 'The compiler did not finish in time.';
  return linked.exitCode === 0 ? undefined : explain(failures.length > 0 ? failures : [linked], sources);
}

function objectOf({ name }: Unit): string {
  return `${name}.o`;
}

/** A failure is that of the try that got furthest. */
async function compile(run: Run, unit: Unit): Promise<ProcessResult> {
  const failures: ProcessResult[] = [];
  for (const flags of unit.isC ? WAYS.c : WAYS.cpp) {
    const result = await runTool(run, [
      unit.isC ? 'cc' : 'c++',
      ...FLAGS,
      ...flags,
      unit.name,
      '-o',
      objectOf(unit),
    ]);
    if (result.exitCode === 0 || result.timedOut || result.limit !== undefined) return result;
    failures.push(result);
  }
  const errorsIn = ({ stderr }: ProcessResult): number => stderr.split('error:').length;
  return failures.reduce((best, next) => (errorsIn(next) < errorsIn(best) ? next : best));
}

function runTool(run: Run, command: readonly string[]): Promise<ProcessResult> {
  return run({ command, cpuLimitSeconds: CPU_LIMIT_SECONDS });
}

/** The first errors, each with the line as the student wrote it. */
function explain(failures: readonly ProcessResult[], sources: readonly Source[]): string {
  const lines = failures.flatMap(({ stderr, limit }) =>
    limit === undefined ? stderr.split('\n', 2_000) : [`The compiler passed ${limit}.`],
  );
  const errors = new Set(lines.flatMap((line) => describe(line, sources) ?? []));
  const shown = errors.size > 0 ? [...errors] : lines.map((line) => plainHead(line, MAX_LINE_LENGTH));
  return [...shown.slice(0, MAX_ERRORS), ...(shown.length > MAX_ERRORS ? ['...'] : [])].join('\n').trimEnd();
}

function describe(line: string, sources: readonly Source[]): string | undefined {
  const ofLinker = /(?:undefined reference to|multiple definition of) [^;]*/.exec(line)?.[0];
  if (ofLinker !== undefined) return `error: ${plainHead(ofLinker, MAX_LINE_LENGTH)}`;
  const match = /^(.{1,300}?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)$/.exec(line);
  if (!match) return undefined;
  const [, file, number, message] = match;
  const code = sources
    .find(({ path }) => path === file)
    ?.text.split('\n')
    .at(Number(number) - 1)
    ?.trim();
  const heading = `${file}:${number}: error: ${plainHead(message, MAX_LINE_LENGTH)}`;
  return code ? `${heading}\n    ${plainHead(code, MAX_LINE_LENGTH)}` : heading;
}
