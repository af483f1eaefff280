// Builds a plan, less whatever does not compile.
import { mapInParallel } from '../../../platform/concurrency';
import type { ProcessResult } from '../../../platform/process/run-process';
import { BrokenDriver, type BuildJob } from '../../cases/program';
import type { Built } from '../build-folder';
import type { Declaration } from '../declarations';
import { explainErrors, readErrors } from '../errors';
import { JOBS } from '../program';
import { C_REPAIRS, linkWithStubs, type SetAside, undefinedNames, withWhatCompiles } from '../set-aside';
import { buildName, type Source, withIncluded, withOwnNames } from '../source';
import { unitsOf } from '../units';
import { adaptSources } from './adapt';
import { declarationsOf, definedIn, demangle, namesIn, withoutClass, wordsIn } from './names';
import type { Plan } from './plan';
import { STAND_INS, type Tools, withTools } from './tools';

export interface Build {
  readonly folder: string;
  readonly setAside: readonly SetAside[];
  /** By the name of a function that the driver cannot call, the compiler's errors, if it gave any. */
  readonly uncallable: ReadonlyMap<string, string>;
}

/** A run of the compiler or linker that failed, and the files that it read. */
interface Failure {
  readonly result: ProcessResult;
  readonly files: readonly Source[];
}

/** A file of C++ takes seconds to compile. */
const MAX_CPP_REPAIRS = 8;
const WRONG_CALL =
  /error: (?:too (?:many|few) arguments to function|incompatible type for argument \d+ of) '(\w+)'/;
const LIBRARY_FUNCTION =
  /^(?:ato[fil]|abs|exit|puts|(?:put|get)char|to(?:upper|lower)|is(?:digit|alpha|space)|str(?:len|cpy|cmp|cat|chr|tok|dup))$/;
const LIBRARY_NAME = /^\/\S+\.h:\d+:\d+: note: previous (?:declaration|definition) of '(\w+)'/gm;

/** `misfits` are functions that the driver must not reach, as it would give them the wrong arguments. */
export function withBuild<T>(
  plan: Plan,
  misfits: readonly string[],
  job: BuildJob,
  work: (build: Build) => Promise<T>,
): Promise<Built<T>> {
  const roots = [plan.main, ...plan.units].map((index) => plan.sources[index]);
  const own = roots
    .flatMap((root) => withIncluded(root, plan.sources))
    .filter((file) => !isDrivers(plan, file));
  const defined = definedIn(own);
  const uncallable = new Map(misfits.map((name) => [name, '']));
  const isC = roots.every(({ kind }) => kind === 'c');
  const hidden = new Set([...misfits, ...(isC ? shadowsOfLibrary(plan, defined) : [])]);
  let suspects = new Set<string>();

  const attempt = async (
    sources: readonly Source[],
    setAside: readonly SetAside[],
  ): Promise<{ value: T } | ProcessResult> => {
    const adapted = { ...plan, sources: adaptSources({ ...plan, sources }, hidden) };
    const outcome = await withLinked(adapted, job, (folder) => work({ folder, setAside, uncallable }));
    if ('value' in outcome) return outcome;

    const { result, files } = outcome;
    const first = readErrors(result.stderr, sources).at(0);
    const isInDriver = first?.source !== undefined && isDrivers(plan, plan.sources[first.source]);
    const called = isInDriver ? WRONG_CALL.exec(first.text)?.[1] : undefined;
    // A student may not know that the library has a getline, as Visual C's has none.
    const taken = Array.from(result.stderr.matchAll(LIBRARY_NAME), ([, name]) => name).filter(
      (name) => !plan.wanted.has(name),
    );
    const newlyHidden = [called ?? [], taken].flat().filter((name) => defined.has(name) && !hidden.has(name));
    if (first && called !== undefined) uncallable.set(called, first.text);
    for (const name of newlyHidden) hidden.add(name);
    if (newlyHidden.length > 0) return attempt(sources, setAside);
    if (isInDriver && !job.hasSolution) throw unprovenDriver(explainErrors(result.stderr, sources));
    suspects = new Set(files.filter((file) => !isDrivers(adapted, file)).map((file) => file.path));
    return result;
  };

  // Braces are counted only where the compiler has found something wrong, as macros can upset the count.
  const parse = (source: Source): Declaration[] =>
    declarationsOf(source).map((one) =>
      suspects.has(source.path) ? one : { ...one, syntaxError: undefined },
    );
  return withWhatCompiles(
    plan.sources,
    plan.driverFrom === undefined ? ['main'] : [...defined].filter((name) => name !== 'main'),
    ({ sources, setAside }) => attempt(sources, setAside),
    { declarationsOf: parse, maxRounds: isC ? C_REPAIRS.maxRounds : MAX_CPP_REPAIRS },
  );
}

/** Of a hand-in's `defined` names, those by which a driver means the library's function. */
function shadowsOfLibrary(
  { sources, driverFrom = Infinity, wanted }: Plan,
  defined: ReadonlySet<string>,
): string[] {
  const driverFiles = sources.slice(driverFrom);
  const declared = driverFiles.flatMap(namesIn).map(({ name }) => name);
  const called = driverFiles.length === 0 ? [] : [...wanted].filter((name) => !declared.includes(name));
  return called.filter((name) => defined.has(name) && LIBRARY_FUNCTION.test(name));
}

/** Each attempt gets a new folder, as gridref never writes to one that the student's user has had. */
function withLinked<T>(
  plan: Plan,
  job: BuildJob,
  work: (folder: string) => Promise<T>,
): Promise<{ value: T } | Failure> {
  const { sources, main, fallback } = plan;
  const others = [...plan.units, fallback ?? []].flat().map((index) => sources[index]);
  const { files, units } = unitsOf({ sources, main: sources[main], units: others }, STAND_INS);
  const spare = units.find(({ name }) => fallback !== undefined && name === buildName(fallback));
  const tried = units.filter((unit) => unit !== spare);
  const filesOf = (at: number): Source[] =>
    withIncluded(sources.find((_, index) => buildName(index) === tried[at].name) ?? sources[main], sources);

  const link = async (tools: Tools): Promise<Failure | undefined> => {
    const results = await mapInParallel(tried, JOBS, tools.compile);
    const failures = results
      .map((result, at) => ({ result, files: filesOf(at) }))
      .filter(({ result }) => result.exitCode !== 0);
    const compiled = tried.filter((_, at) => results[at].exitCode === 0);
    if (results[0].exitCode !== 0) {
      if (!spare || (await tools.compile(spare)).exitCode !== 0) return failures[0];
      failures.shift();
      compiled.unshift(spare);
    }
    const isSurelyNeeded = ({ files }: Failure): boolean =>
      plan.driverFrom !== undefined &&
      [...definedIn(files.slice(0, 1))].some((name) => plan.wanted.has(withoutClass(name)));
    const needed = failures.find(isSurelyNeeded);
    if (needed) return needed;

    // Another file that does not compile matters only if it may have what the linker lacks.
    const failureBehind = (linked: ProcessResult): Failure | undefined => {
      const lacked = undefinedNames(linked).map((name) => withOwnNames(withoutClass(demangle(name))));
      return failures.find(({ files }) => lacked.some((name) => mayDefine(files[0], name)));
    };
    const linkWith = await tools.linkerOf(compiled);
    const result = await linkWithStubs(async (stubs) => {
      const linked = await linkWith(stubs);
      return failureBehind(linked)?.result ?? linked;
    });
    if (result.exitCode === 0) return undefined;
    return failures.find((failure) => failure.result === result) ?? { result, files: [] };
  };
  return withTools(
    new Map([...plan.data, ...files]),
    job,
    async (tools) => (await link(tools)) ?? { value: await work(tools.folder) },
  );
}

/** The text of C++ shows less surely what it defines. */
function mayDefine(unit: Source, name: string): boolean {
  const names = unit.kind === 'c' ? definedIn([unit]) : wordsIn([unit]);
  return [...names].some((one) => withOwnNames(one) === name);
}

function isDrivers({ sources, driverFrom = Infinity }: Plan, file: Source): boolean {
  return sources.indexOf(file) >= driverFrom;
}

function unprovenDriver(errors: string): BrokenDriver {
  return new BrokenDriver(
    'The driver does not compile with this hand-in, and the fault may lie with either. ' +
      `Give the module a solution, or put the driver's headers beside it.\n${errors}`,
  );
}
