import path from 'node:path';
import type { Source, Sources } from './read-sources';

/** One program among a hand-in's files. */
export interface Project {
  readonly main: Source;
  /** The other files that may belong to it, likeliest first. The linker takes only those that it needs. */
  readonly units: readonly Source[];
  /** The other programs that differ from it, and could as well be the game. */
  readonly rivals: readonly Source[];
}

const MAIN = /\b(?:main|_tmain|wmain)\s*\([^()]*\)\s*(?:->\s*int\s*|try\s*)?\{/;
/** The brief has the bonus handed in apart. */
const SIDELINE = /bonus|(?:^|[^a-z])(?:old|backup|bak|copy|tests?|draft)(?:[^a-z]|$)/i;
const GAME_WORDS = [/energy/i, /target/i, /obstacle/i, /'P'|"P ?"/, /'T'|"T ?"/, /'#'|"# ?"/, /rand|mt19937/];

export function findProject({ files, named }: Sources): Project | undefined {
  const code = files.filter(({ kind }) => kind === 'c' || kind === 'c++');
  const mains = code.filter(({ masked }) => MAIN.test(masked));
  const projectOf = (main: Source): Source[] =>
    files.filter(
      (file) =>
        !mains.includes(file) && mains.every((other) => nearness(file, other) <= nearness(file, main)),
    );
  const isGame = (main: Source): boolean => {
    const own = /#[ \t]*include[ \t]*"|\bimport\b/.test(main.masked) ? projectOf(main) : [];
    return GAME_WORDS.filter((word) => [main, ...own].some(({ text }) => word.test(text))).length >= 3;
  };
  const rankOf = (main: Source): number =>
    8 * Number(main === named) +
    4 * Number(isGame(main)) +
    2 * Number(!SIDELINE.test(main.path)) +
    Number(isListed(main, files));
  const ranked = mains
    .map((main) => ({ main, rank: rankOf(main) }))
    .sort((a, b) => b.rank - a.rank || resubmission(b.main) - resubmission(a.main));
  if (ranked.length === 0) return undefined;

  const [{ main, rank }] = ranked;
  const merit = (file: Source): number =>
    4 * nearness(file, main) +
    2 * Number(isListed(file, files)) +
    Number(SIDELINE.test(file.path) === SIDELINE.test(main.path));
  return {
    main,
    units: code
      .filter((file) => !mains.includes(file))
      .sort((a, b) => merit(b) - merit(a) || resubmission(b) - resubmission(a)),
    rivals: ranked
      .filter((other) => other.rank === rank && other.main.text !== main.text)
      .map((other) => other.main),
  };
}

/** How many folders two files' paths start with alike, and a little more if they lie in the same one. */
export function nearness(a: Source, b: Source): number {
  const [first, second] = [a, b].map((file) => file.path.split('/').slice(0, -1));
  const differsAt = first.findIndex((folder, at) => folder !== second[at]);
  return (differsAt < 0 ? first.length : differsAt) + Number(first.join('/') === second.join('/')) / 2;
}

/** Whether a Code::Blocks project names the file. */
function isListed(file: Source, files: readonly Source[]): boolean {
  return files
    .filter(({ kind }) => kind === 'project')
    .some((project) =>
      [...project.text.matchAll(/<Unit filename="([^"]*)"/g)].some(
        ([, unit]) =>
          path.posix.join(project.path, '..', unit.replaceAll('\\', '/')).toLowerCase() ===
          file.path.toLowerCase(),
      ),
    );
}

/** Canvas, and a browser, number a file whose name they have seen before. */
const NUMBERED = /(?:-(\d+)| ?\((\d+)\))(?=\.[^/]*$)/;

function resubmission({ path: name }: Source): number {
  return Number(NUMBERED.exec(name)?.slice(1).join('') ?? 0);
}

/** The file that `#include "name"` means, whatever its letter case, its folder, or the number that it was given. */
export function findIncluded(name: string, from: Source, files: readonly Source[]): Source | undefined {
  const wanted = path.posix.join(from.path, '..', name.replaceAll('\\', '/'));
  const base = (file: string): string => path.posix.basename(file).toLowerCase();
  const alike = files.filter(({ path: file }) =>
    [file, file.replace(/\.txt$/i, '').replace(NUMBERED, '')].map(base).includes(base(wanted)),
  );
  const fit = (file: Source): number =>
    Number(file.path === wanted) + Number(file.path.toLowerCase() === wanted.toLowerCase());
  return alike
    .filter((file) => file !== from)
    .sort(
      (a, b) => fit(b) - fit(a) || nearness(b, from) - nearness(a, from) || resubmission(b) - resubmission(a),
    )
    .at(0);
}
