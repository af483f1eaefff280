import path from 'node:path';
import { Readable } from 'node:stream';
import { type Entry, isFile } from '../../platform/archive/entry';
import { withScratchFolder } from '../../platform/process/scratch';
import { nearness, rankBy } from '../c/names';
import { naming, writeFiles } from '../copy-submission';
import { plainHead } from '../reports/plain-text';
import { NotMarked } from '../verdict';
import { type BuildSettings, runBuild } from './build';
import { choosePrograms, type Program, type Wanted, withAllHelpers } from './choose';
import { type Files, findAbove } from './files';
import { requireNothingLacking } from './lacks';
import { findProducts, isStale, type Product, stampPrograms } from './products';
import { BUILD_FOLDER, type Recipe } from './recipes';
import { type Source, stemOf } from './source';
import { languageOf, MAKEFILE } from './table';

/** A program that is ready to run. */
export interface Runnable {
  /** Its main file, within the hand-in. */
  readonly name: string;
  readonly cwd: string;
  readonly command: readonly string[];
  /** Other files that may have been meant. */
  readonly rivals: readonly string[];
  /** A sentence, if it was not built as the student meant it to be. */
  readonly remark?: string;
}

/** What came of the work on a program, or the compiler's errors. */
export type Outcome<T> = { readonly value: T } | { readonly errors: string };

/** One way to build a program, in a folder of the hand-in. */
interface Plan extends Recipe {
  readonly name: string;
  readonly folder: string;
}

type Settings = BuildSettings & Wanted;
type Work<T> = (program: Runnable) => Promise<T>;

const LINK_ERROR = /undefined reference|multiple definition|duplicate symbol|Undefined symbols|error CS\d+/;

/**
 * Finds the one program in a hand-in, builds it in a scratch copy, and lends it to `work`.
 * It throws NotMarked if there is none or several, or if the machine cannot build it.
 */
export async function withProgram<T>(files: Files, settings: Settings, work: Work<T>): Promise<Outcome<T>> {
  const { programs, rivals } = choosePrograms(files, settings);
  const makefile = makefileFor(files, programs);
  const made = makefile && (await follow(makePlan(makefile), files, settings, work));
  if (made && ('value' in made || programs.length !== 1)) return made;

  if (programs.length === 0) {
    const handedIn = theOnly(await findProducts(files.folder, new Map(), settings.sign));
    const remark = `${handedIn.path} was run as it was handed in, with no source that gridref can build.`;
    return { value: await work({ ...runnable(handedIn, files.folder), remark }) };
  }
  const program = theOnly(programs.map((one) => ({ ...one, path: one.main.path })));
  // A Makefile may fail for a flag of another compiler's, or because it goes on to run the program.
  const remark = made && `make failed, so ${program.path} was built without it.`;
  let outcome: Outcome<T> | undefined;
  for (const plan of plansFor(program, files)) {
    outcome = await follow(plan, files, settings, (built) => work({ ...built, rivals, remark }));
    if (outcome && 'value' in outcome) return outcome;
  }
  if (!outcome) throw new NotMarked(`Building ${program.path} made no program.`);
  return made ?? outcome;
}

export function theOnly<P extends { readonly path: string }>(programs: readonly P[]): P {
  if (programs.length === 1) return programs[0];
  const [several] = naming(
    'It is unclear which program to run',
    programs.map((program) => program.path),
  );
  throw new NotMarked(
    programs.length > 1
      ? several
      : 'No program was found in Python, JavaScript, Java, C, C++, Rust or C#, nor a Makefile that makes one.',
  );
}

export function runnable({ path: name, command }: Product, cwd: string): Runnable {
  return { name, cwd, command, rivals: [] };
}

/** A script's Makefile is passed over, as it would run the script, not build it. */
function makefileFor(files: Files, programs: readonly Program[]): Source | undefined {
  if (programs.length === 0) return files.sources.find((source) => MAKEFILE.test(path.basename(source.path)));
  const makefiles = new Set(
    programs.map(({ main, language }) =>
      language.isScript ? undefined : findAbove(files, main.path, MAKEFILE),
    ),
  );
  return makefiles.size === 1 ? [...makefiles][0] : undefined;
}

function makePlan({ path: name }: Source): Plan {
  return { name, folder: path.dirname(name), build: ['make', '-f', path.basename(name)] };
}

/** The sources that a program is seen to use come first, so that a broken draft beside them costs nothing. */
function plansFor(program: Program, files: Files): Plan[] {
  const { language, main, project } = program;
  const folder = project ? path.dirname(project.path) : topFolderOf(program);
  const fromFolder = (file: string): string => path.relative(folder, file).replace(/^(?!\.\.\/)/, './');
  const paths = rankBy(files.paths, (file) => [nearness(file, main.path)]).map(fromFolder);
  const plans = (
    language.isScript ? [program.sources] : [program.sources, withAllHelpers(files, program)]
  ).map((chosen): Plan => {
    const sources = chosen.map((source) => ({ ...source, path: fromFolder(source.path) }));
    return {
      name: main.path,
      folder,
      ...language.recipe({ folder, main: sources[0], sources, project, files: paths }),
    };
  });
  const [first, last] = [plans[0], plans.at(-1)].map((plan) =>
    JSON.stringify([plan?.build?.toSorted(), plan?.write]),
  );
  return first === last ? plans.slice(0, 1) : plans;
}

/** The folder that a student runs a program from: the one that holds its sources, or the one above `src`. */
function topFolderOf({ main, sources }: Program): string {
  let folder = path.dirname(main.path);
  while (folder !== '.' && !sources.every((source) => source.path.startsWith(`${folder}/`)))
    folder = path.dirname(folder);
  return folder.replace(/(^|\/)src(\/.*)?$/, '') || '.';
}

/** Gives nothing if the build succeeded, but made no program. */
async function follow<T>(
  plan: Plan,
  files: Files,
  settings: Settings,
  work: Work<T>,
): Promise<Outcome<T> | undefined> {
  const { name, folder, build, run } = plan;
  if (!build)
    return (
      run && { value: await work({ name, cwd: path.join(files.folder, folder), command: run, rivals: [] }) }
    );

  const inCopy = async (copy: string): Promise<Outcome<T> | undefined> => {
    const cwd = path.join(copy, folder);
    const before = await stampPrograms(copy);
    const errors = await runBuild(build, cwd, settings);
    if (errors !== undefined) {
      requireOwnFault(errors, plan, files);
      return { errors: errors.replaceAll(`${cwd}/`, '') };
    }
    if (run) return { value: await work({ name, cwd, command: run, rivals: [] }) };
    const products = await findProducts(copy, before, settings.sign);
    return products.length === 0
      ? undefined
      : { value: await work({ ...runnable(theOnly(products), cwd), name }) };
  };
  return withScratchFolder(settings.confinement, inCopy, async (copy) => {
    await writeFiles(await entriesFor(plan, files), copy, settings.confinement);
  });
}

/** A compile error names the file that it is in. A tool that is broken has no reason to. */
function requireOwnFault(
  errors: string,
  { name, build = [], write = {}, lacks }: Plan,
  { sources }: Files,
): void {
  requireNothingLacking(errors);
  const firstLine = plainHead(errors.trim().split('\n')[0], 300);
  if (lacks !== undefined) {
    throw new NotMarked(
      `${name} is written for ${lacks}, which is not installed, and ${build[0]} cannot build it: ${firstLine}`,
    );
  }
  const names = [...sources.map((source) => source.path), ...Object.keys(write)];
  if (LINK_ERROR.test(errors) || names.some((file) => errors.includes(path.basename(file)))) return;
  throw new NotMarked(`${build[0]} failed, but named no fault in the hand-in: ${firstLine}`);
}

/** The hand-in with its code in UTF-8, which every compiler reads, and without what an earlier build left. */
async function entriesFor({ folder, write = {} }: Plan, files: Files): Promise<Entry[]> {
  const stale = await findStale(files);
  const texts = new Map([
    ...files.sources
      .filter((source) => languageOf(source.path) ?? /\.h\w*$/.test(source.path))
      .map(({ path: name, text }) => [name, text] as const),
    ...Object.entries(write).map(([name, text]) => [path.join(folder, name), text] as const),
  ]);
  const modes = new Map(files.entries.filter(isFile).map((file) => [file.path, file.mode]));
  return [
    ...files.entries.filter((entry) => !stale.includes(entry.path) && !texts.has(entry.path)),
    { kind: 'folder', path: path.join(folder, BUILD_FOLDER) },
    ...Array.from(texts, ([name, text]): Entry => {
      const bytes = Buffer.from(text);
      const open = (): Promise<Readable> => Promise.resolve(Readable.from([bytes]));
      return { kind: 'file', path: name, size: bytes.length, mode: modes.get(name) ?? 0o644, open };
    }),
  ];
}

/** The paths of what an earlier build left. */
export async function findStale({ folder, paths, sources }: Files): Promise<string[]> {
  const stems = new Set(sources.map((source) => stemOf(source.path)));
  const stale: string[] = [];
  for (const name of paths) if (await isStale(folder, name, stems)) stale.push(name);
  return stale;
}
