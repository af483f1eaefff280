import path from 'node:path';
import { Readable } from 'node:stream';
import { type Entry, isFile } from '../../platform/archive/entry';
import { nearness, rankBy } from '../c/names';
import { type Program, withAllHelpers } from './choose';
import { type Files, findAbove, type Listing } from './files';
import { findStale } from './products';
import { BUILD_FOLDER, type Recipe } from './recipes';
import type { Source } from './source';
import { MAKEFILE } from './table';

/** One way to build a program, in a folder of the hand-in. */
export interface Plan extends Recipe {
  readonly name: string;
  readonly folder: string;
}

/** The plan to run `make`, if one Makefile covers all of `programs`. A script's would run it, and not build it. */
export function makePlanFor(files: Files, programs: readonly Program[]): Plan | undefined {
  const found = programs.map(({ main, language }) =>
    language.isScript ? undefined : findAbove(files, main.path, MAKEFILE),
  );
  const makefile =
    programs.length > 0
      ? found[0]
      : files.sources.find((source) => MAKEFILE.test(path.basename(source.path)));
  if (!makefile || found.some((other) => other !== makefile)) return undefined;
  const build = ['make', '-f', path.basename(makefile.path)];
  return { name: `The program that ${makefile.path} makes`, folder: path.dirname(makefile.path), build };
}

/** The sources that a program is seen to use are tried first, so that a broken draft beside them costs nothing. */
export function plansFor(files: Files, program: Program): Plan[] {
  const { language, main, project } = program;
  const folder = project ? path.dirname(project.path) : topFolderOf(program);
  const fromFolder = (file: string): string => path.relative(folder, file).replace(/^(?!\.\.\/)/, './');
  const paths = rankBy(files.paths, (file) => [nearness(file, main.path)]).map(fromFolder);
  const planFor = (chosen: readonly Source[]): Plan => {
    const sources = chosen.map((source) => ({ ...source, path: fromFolder(source.path) }));
    const recipe = language.recipe({ folder, main: sources[0], sources, project, files: paths });
    return { name: main.path, folder, ...recipe };
  };
  const plans = [program.sources, withAllHelpers(files, program)].map(planFor);
  const [first, second] = plans.map(({ build, write }) => JSON.stringify([build?.toSorted(), write]));
  return first === second ? plans.slice(0, 1) : plans;
}

/** The folder that a student runs a program from: the one that holds its sources, or the one above `src`. */
function topFolderOf({ main, sources }: Program): string {
  let folder = path.dirname(main.path);
  const isInside = (source: Source): boolean => folder === '.' || source.path.startsWith(`${folder}/`);
  while (!sources.every(isInside)) folder = path.dirname(folder);
  return folder.replace(/(^|\/)src(\/.*)?$/, '') || '.';
}

/** What a plan's build starts with: the hand-in with its code in UTF-8, less what an earlier build left. */
export async function entriesFor(files: Files, { folder, write = {} }: Plan): Promise<Entry[]> {
  const stale = await findStale(files.folder, files.entries);
  const added = Object.entries(write).map(([name, text]) => [path.join(folder, name), text] as const);
  const entries = files.entries.filter((entry) => !stale.has(entry.path));
  return [
    ...withTexts({ ...files, entries }, Object.fromEntries(added)),
    { kind: 'folder', path: path.join(folder, BUILD_FOLDER) },
  ];
}

/** A hand-in's entries with its code in UTF-8, and with `added` files, by path. */
export function withTexts({ entries, sources }: Listing, added: Readonly<Record<string, string>>): Entry[] {
  const texts = new Map([
    ...sources.map((source) => [source.path, source.text] as const),
    ...Object.entries(added),
  ]);
  const modes = new Map(entries.filter(isFile).map((file) => [file.path, file.mode]));
  return [
    ...entries.filter((entry) => !texts.has(entry.path)),
    ...Array.from(texts, ([name, text]) => entryOf(name, text, modes.get(name))),
  ];
}

export function entryOf(name: string, content: string | Buffer, mode = 0o644): Entry {
  const bytes = Buffer.from(content);
  const open = (): Promise<Readable> => Promise.resolve(Readable.from([bytes]));
  return { kind: 'file', path: name, size: bytes.length, mode, open };
}
