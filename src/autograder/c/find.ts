import path from 'node:path';
import { declarationsIn } from './declarations';
import type { HandIn } from './hand-in';
import { copyNumber, nearness, plainName, rankBy } from './names';
import { includesIn, maskSource, type Source } from './source';

/** One program among a hand-in's files. */
export interface Project {
  /** All of the hand-in's C and C++. */
  readonly sources: readonly Source[];
  readonly main: Source;
  /** The other files that may belong to it, likeliest first. The linker takes only those that it needs. */
  readonly units: readonly Source[];
  readonly fitsBrief: boolean;
  /** The paths of other programs that differ from it, and that only a name or a project file ranks below it. */
  readonly rivals: readonly string[];
}

/** The file to mark, and the other files, with other content, that might be the one. */
export interface FoundFile {
  readonly file: string;
  readonly rivals: readonly string[];
}

interface Candidate {
  readonly file: string;
  readonly text: string;
  /** How many of the wanted functions it defines. */
  readonly functions: number;
  /** The names of the files that it includes, without folders and in lower case. */
  readonly includes: readonly string[];
}

export const MAIN = /\b(?:main|_tmain|wmain)\s*\([^()]*\)\s*(?:->\s*int\s*|try\s*)?\{/;
/** Names that students give to what is not their main answer. */
export const EXTRA = /bonus|(?:^|[^a-z])(?:old|backup|bak|copy|tests?|draft)(?:[^a-z]|$)/i;
/** Editors' and compilers' copies of a source, and pages that only quote it. */
const COPY_OF_SOURCE = /(~|\.(bak|orig|swp|i|ii|html?))$/i;
const MAX_CANDIDATES = 50;

/** Chooses among the files with a `main`. `fitsBrief` judges a program by the texts of its files. */
export async function findProject(
  handIn: HandIn,
  fitsBrief: (texts: readonly string[]) => boolean,
): Promise<Project | undefined> {
  const sources = await handIn.readSources(handIn.sourcePaths);
  const code = sources.filter(({ kind }) => kind === 'c' || kind === 'c++');
  const mains = code.filter(({ masked }) => MAIN.test(masked));
  const listed = listedInProjects(sources);
  const textsOf = (main: Source): string[] => {
    const isNearest = (file: Source): boolean =>
      !mains.includes(file) &&
      mains.every((other) => nearness(file.path, other.path) <= nearness(file.path, main.path));
    const others = /#[ \t]*include[ \t]*"|\bimport\b/.test(main.masked) ? sources.filter(isNearest) : [];
    return [main, ...others].map(({ text }) => text);
  };
  const scored = mains.map((main) => ({
    main,
    isNamed: main.path === handIn.named,
    fits: fitsBrief(textsOf(main)),
  }));
  const ranked = rankBy(scored, ({ main, isNamed, fits }) => [
    isNamed,
    fits,
    !EXTRA.test(main.path),
    listed.has(main.path.toLowerCase()),
    copyNumber(main.path),
  ]);
  if (ranked.length === 0) return undefined;

  const [{ main, isNamed, fits }] = ranked;
  const equals = ranked
    .filter((other) => other.isNamed === isNamed && other.fits === fits)
    .map((other) => other.main);
  const closeness = (file: string): number =>
    4 * nearness(file, main.path) +
    2 * Number(listed.has(file.toLowerCase())) +
    Number(EXTRA.test(file) === EXTRA.test(main.path));
  return {
    sources,
    main,
    units: rankBy(
      code.filter((file) => !mains.includes(file)),
      (file) => [closeness(file.path), copyNumber(file.path)],
    ),
    fitsBrief: fits,
    rivals: equals
      .filter((other, at) => at > 0 && equals.findIndex(({ text }) => text === other.text) === at)
      .map((other) => other.path),
  };
}

/** The paths of files that differ, but share a name or define the same function, so that the build chose among them. */
export function versionsIn({ sources, units }: Project): string[] {
  const firstWith = new Map<string, Source>();
  const versions = new Set<string>();
  for (const file of sources.filter((one) => one.kind === 'header' || units.includes(one))) {
    const functions =
      file.kind === 'header' ? [] : declarationsIn(file.masked).flatMap((one) => one.function?.name ?? []);
    for (const name of [baseName(plainName(file.path)), ...functions]) {
      const first = firstWith.get(name) ?? file;
      firstWith.set(name, first);
      if (first.text !== file.text) versions.add(first.path).add(file.path);
    }
  }
  return [...versions];
}

/** The paths that Code::Blocks projects name, in lower case. */
function listedInProjects(sources: readonly Source[]): Set<string> {
  const units = sources
    .filter(({ kind }) => kind === 'project')
    .flatMap((project) =>
      Array.from(project.text.matchAll(/<Unit filename="([^"]*)"/g), ([, unit]) =>
        path.posix.join(project.path, '..', unit.replaceAll('\\', '/')).toLowerCase(),
      ),
    );
  return new Set(units);
}

/**
 * Finds a file of any name by the functions that it defines. The one named `expected` is taken if it has any.
 * Otherwise the one with the most is, and then the name, the place and the length decide.
 */
export async function findDefinitions(
  handIn: HandIn,
  functions: readonly string[],
  expected: string,
): Promise<FoundFile | undefined> {
  const wanted = path.normalize(expected);
  const candidates: Candidate[] = [];
  for (const file of new Set([...handIn.paths, wanted])) {
    if (file !== wanted && (COPY_OF_SOURCE.test(file) || candidates.length >= MAX_CANDIDATES)) continue;
    const text = await handIn.readText(file);
    if (text !== undefined && (file === wanted || functions.some((name) => text.includes(name)))) {
      candidates.push(candidateOf(file, text, functions));
    }
  }
  const ranked = rankBy(outermost(candidates, wanted), ({ file, text, functions }) => [
    file === wanted,
    functions,
    baseName(file) === baseName(wanted),
    /\.c$/i.test(file),
    -file.split('/').length,
    text.length,
  ]);
  if (ranked.length === 0) return undefined;
  const [best] = ranked;
  return { file: best.file, rivals: ranked.filter(({ text }) => text !== best.text).map(({ file }) => file) };
}

export function baseName(file: string): string {
  return path.posix.basename(file).toLowerCase();
}

/** Functions are known by their headings alone, so a file with a missing brace is still found. */
function candidateOf(file: string, text: string, functions: readonly string[]): Candidate {
  const masked = maskSource(text);
  const isDefined = (name: string): boolean =>
    new RegExp(`\\b${name}\\s*\\([^(){};]{0,500}\\)\\s*\\{`).test(masked);
  const includes = includesIn({ text, masked }).flatMap(({ name, isQuoted }) =>
    isQuoted ? baseName(name) : [],
  );
  return { file, text, functions: functions.filter(isDefined).length, includes };
}

/** A file that another includes is a part of that one, and its functions count for that one. */
function outermost(all: readonly Candidate[], wanted: string): Candidate[] {
  const isPartOf = (part: Candidate, whole: Candidate): boolean =>
    part !== whole && whole.includes.includes(baseName(part.file));
  return all
    .filter((one) => one.file === wanted || !all.some((other) => isPartOf(one, other)))
    .map((one) => {
      const parts = all.filter((other) => isPartOf(other, one));
      return { ...one, functions: parts.reduce((sum, part) => sum + part.functions, one.functions) };
    })
    .filter(({ functions }) => functions > 0);
}
