// Which files make up a program: a hand-in's, less its tests and old copies, with what the course lends it.
import path from 'node:path';
import { naming } from '../../copy-submission';
import { baseName, EXTRA, findProject, MAIN } from '../find';
import type { HandIn } from '../hand-in';
import { copyNumber, plainName, rankBy } from '../names';
import { includesIn, type Source, withIncluded } from '../source';
import type { Course } from './course';
import { readData } from './data';
import { definedIn, type Named, namesIn, wantedBy, withoutClass, wordsIn } from './names';

/** A program's files. Each number is a place in `sources`. */
export interface Plan {
  /** The hand-in's files, then the headers that it is lent, and then the driver's. */
  readonly sources: readonly Source[];
  /** The driver, with the hand-in's versions of its headers, or else the hand-in's own main program. */
  readonly main: number;
  /** The driver with the course's headers alone, for when the hand-in's versions break it. */
  readonly fallback?: number;
  /** The other files to compile, likeliest first. */
  readonly units: readonly number[];
  /** Where the driver's files begin. Left out, there is no driver. */
  readonly driverFrom?: number;
  /** The names that the main program leaves to other files. */
  readonly wanted: ReadonlySet<string>;
  /** The texts of the files that the program may open, by path. */
  readonly data: ReadonlyMap<string, string>;
  readonly doubts: readonly string[];
}

interface Candidate {
  readonly unit: Source;
  readonly files: readonly Source[];
  /** Its definitions of the wanted functions. */
  readonly answers: readonly (Named & { readonly file: Source; readonly key: string })[];
}

/** Before a course file's name in messages, as the student may have a file of that name too. */
const COURSE_FOLDER = '[course]';
const READS_INPUT = /\b(?:f?scanf(?:_s)?|cin|f?gets|getline|f?getc|getchar|_?getche?|stdin|argv\s*\[)/;
const RUNS_TESTS = /\btest\w*\s*\(|\bpass(?:ed)?\b.*\bfail(?:ed)?\b/i;

/** Plans a console program. Undefined if no file has a `main`. */
export async function planProgram(handIn: HandIn, course: Course): Promise<Plan | undefined> {
  const project = await findProject(
    handIn,
    (texts) => !RUNS_TESTS.test(texts[0]) && texts.some((text) => READS_INPUT.test(text)),
  );
  if (!project) return undefined;
  const sources = withLentHeaders(project.sources, course);
  const [main, ...others] = [project.main, ...project.units].map(
    (one) => sources[project.sources.indexOf(one)],
  );
  const program = withIncluded(main, sources);
  const wanted = wantedBy(program);
  const isAnswer = ({ name, heading }: Named): boolean =>
    wanted.has(withoutClass(name)) && !/\bstatic\b/.test(heading);
  const candidates = others
    .filter((unit) => !program.includes(unit))
    .map((unit) => candidateOf(unit, sources, isAnswer));
  const { kept, doubts } = withoutVersions(candidates.filter(({ files }) => !files.includes(main)));
  return {
    sources,
    main: sources.indexOf(main),
    units: kept.map(({ unit }) => sources.indexOf(unit)),
    wanted,
    data: await readData(handIn, sources, main),
    doubts: [...naming(`Several programs: ${main.path} was marked. The others`, project.rivals), ...doubts],
  };
}

/** Plans a program whose `main` is the course's driver. Undefined if the hand-in has no C or C++. */
export async function planDriven(handIn: HandIn, course: Course): Promise<Plan | undefined> {
  const own = await readOwn(handIn, course);
  if (own.length === 0) return undefined;
  const sources = withLentHeaders(own, course);
  const wanted = wantedBy(course.driverFiles);
  const isAnswer = ({ name }: Named): boolean => wanted.has(withoutClass(name));
  const candidates = sources
    .filter(({ kind }) => kind === 'c' || kind === 'c++')
    .map((unit) => candidateOf(unit, sources, isAnswer));
  const ranked = rankBy(candidates, ({ unit, files, answers }) => [
    unit.path === handIn.named,
    !EXTRA.test(unit.path),
    // The course's tests may include the student's whole program.
    !files.slice(1).some(hasMain),
    copyNumber(unit.path),
    // A skeleton has every function, and nothing in them.
    answers.reduce((sum, { size }) => sum + size, 0),
    files.length,
  ]);
  const { kept, doubts } = withoutVersions(ranked);
  const needed = withoutOtherPrograms(kept, course);
  const used = needed.flatMap(({ files }) => files).filter((file) => sources.indexOf(file) < own.length);
  const driver = driverFilesFor(sources, used, course);
  return {
    sources: [...sources, ...driver.files],
    main: sources.length,
    fallback:
      driver.usesHandIn && !course.needsHandIn ? sources.length + course.driverFiles.length : undefined,
    units: needed.flatMap(({ unit }) => (driver.included.includes(unit) ? [] : sources.indexOf(unit))),
    driverFrom: sources.length,
    wanted,
    data: await readData(handIn, sources, needed.at(0)?.unit ?? own[0]),
    doubts,
  };
}

export function hasMain({ masked }: Source): boolean {
  return MAIN.test(masked);
}

async function readOwn(handIn: HandIn, { driverFiles }: Course): Promise<Source[]> {
  let paths = handIn.sourcePaths;
  // What lies beside a single file may be other people's work, so it counts only if it goes with an included header.
  if (handIn.named !== undefined) {
    const stemOf = (file: string): string => path.posix.parse(baseName(file)).name;
    const stems = (await handIn.readSources([handIn.named])).map((source) => stemOf(source.path));
    paths = paths.filter((file) => stems.includes(stemOf(file)));
  }
  const own = await handIn.readSources(paths);
  // The linker finds a function of a C file for a driver in C++ only if the driver says that it is C.
  const isAllCpp =
    driverFiles[0].kind === 'c++' && !driverFiles.some(({ masked }) => /\bextern\s*"/.test(masked));
  return own.map((source) => (isAllCpp && source.kind === 'c' ? { ...source, kind: 'c++' } : source));
}

/** Adds each of the course's headers that `own` includes and lacks. */
function withLentHeaders(own: readonly Source[], { headers }: Course): Source[] {
  const sources = [...own];
  const lent = new Map<Source, number>();
  for (const [at, source] of sources.entries()) {
    const ownHeaders = new Map(source.ownHeaders);
    for (const { name, spelling } of includesIn(source)) {
      const header = ownHeaders.has(spelling) ? undefined : fileNamed(name, headers);
      if (!header) continue;
      const index = lent.get(header) ?? sources.push({ ...ofCourse(header), ownHeaders: new Map() }) - 1;
      lent.set(header, index);
      ownHeaders.set(spelling, index);
    }
    sources[at] = { ...source, ownHeaders };
  }
  return sources;
}

function candidateOf(
  unit: Source,
  sources: readonly Source[],
  isAnswer: (named: Named) => boolean,
): Candidate {
  const files = withIncluded(unit, sources);
  // C++ functions that share a name are told apart by their parameters.
  const keyOf = ({ name, heading }: Named): string =>
    unit.kind === 'c' ? name : name + heading.slice(heading.indexOf('(')).replaceAll(' ', '');
  const answers = files.flatMap((file) =>
    namesIn(file)
      .filter((named) => named.kind === 'function' && isAnswer(named))
      .map((named) => ({ ...named, file, key: keyOf(named) })),
  );
  return { unit, files, answers };
}

/** Leaves out each file that includes an earlier one, is included by it, or defines one of its functions again. */
function withoutVersions(ranked: readonly Candidate[]): { kept: Candidate[]; doubts: string[] } {
  const kept: Candidate[] = [];
  const doubts: string[] = [];
  for (const one of ranked) {
    if (kept.some(({ unit, files }) => files.includes(one.unit) || one.files.includes(unit))) continue;
    const better = kept.find(({ answers }) =>
      answers.some(({ key, file }) => one.answers.some((other) => other.key === key && other.file !== file)),
    )?.unit;
    if (!better) kept.push(one);
    else if (better.text !== one.unit.text) {
      doubts.push(
        `${better.path} was marked, and not ${one.unit.path}, which has some of the same functions.`,
      );
    }
  }
  return { kept, doubts };
}

/** A file with a `main` is needed only for what it alone defines. */
function withoutOtherPrograms(kept: readonly Candidate[], { driverFiles }: Course): Candidate[] {
  const isSure = ({ unit, answers }: Candidate): boolean =>
    !hasMain(unit) ||
    answers.some(({ file }) => kept.every((other) => other.unit === unit || !other.files.includes(file)));
  const sure = kept.filter(isSure).flatMap(({ files }) => files);
  const [words, defined] = [wordsIn([...sure, ...driverFiles]), definedIn([...sure, ...driverFiles])];
  const isLacked = (name: string): boolean => !defined.has(name) && words.has(withoutClass(name));
  return kept.filter((one) => isSure(one) || [...definedIn(one.files)].some(isLacked));
}

/**
 * Two copies of the driver's files, to go after `sources`. The first includes the hand-in's version of a header if
 * the `used` files do, as both must agree on a struct to which the student has added. The second is all the course's.
 */
function driverFilesFor(
  sources: readonly Source[],
  used: readonly Source[],
  { driverFiles }: Course,
): { files: Source[]; usesHandIn: boolean; included: Source[] } {
  const defined = definedIn(used);
  const included: Source[] = [];
  const versionOf = (name: string, courses?: Source): Source | undefined => {
    const own = fileNamed(name, courses ? used : [...used, ...sources]);
    if (!own || !courses) return own;
    const words = wordsIn(withIncluded(own, sources));
    return namesIn(courses).every((named) => !defined.has(named.name) || words.has(named.name))
      ? own
      : undefined;
  };
  const copy = (file: Source, offset: number): Source => ({
    ...ofCourse(file),
    ownHeaders: new Map(Array.from(file.ownHeaders, ([spelling, index]) => [spelling, offset + index])),
  });
  const first = driverFiles.map((file) => {
    const ownHeaders = new Map(copy(file, sources.length).ownHeaders);
    for (const { name, spelling, isQuoted } of includesIn(file)) {
      const index = file.ownHeaders.get(spelling);
      const own = index === undefined ? isQuoted && versionOf(name) : versionOf(name, driverFiles[index]);
      if (!own) continue;
      ownHeaders.set(spelling, sources.indexOf(own));
      included.push(...withIncluded(own, sources));
    }
    return { ...ofCourse(file), ownHeaders };
  });
  const second = driverFiles.map((file) => copy(file, sources.length + driverFiles.length));
  return { files: [...first, ...second], usesHandIn: included.length > 0, included };
}

function fileNamed(name: string, sources: readonly Source[]): Source | undefined {
  return sources.find((source) => baseName(plainName(source.path)) === baseName(name));
}

function ofCourse(source: Source): Source {
  return { ...source, path: `${COURSE_FOLDER}/${source.path}` };
}
