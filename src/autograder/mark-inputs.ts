// What a mark may depend on, apart from the hand-in. Saved progress holds only while all of it stays the same.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { isFile } from '../platform/archive/entry';
import { walkFolder } from '../platform/archive/folder';
import { isRegularFile, isScript, withImports } from '../platform/module-files';
import { isWithin, packagePath } from '../platform/paths';
import { TOOLS } from './languages/table';

/** One string, or several as `path.join` is given them. */
const STRINGS = /(?:(['"`])[^'"`\n]{1,200}\1(?:,\s*)?){1,9}/g;
const MAX_FILES_IN_FOLDER = 1_000;

/** The files that a command line names, with the modules and data that its scripts use. */
export function namedFiles(words: readonly string[]): string[] {
  const named = words.flatMap((word) => [word, word.slice(word.indexOf('=') + 1), ...partsOf(word)]);
  const modules = [...new Set(named)].filter(isRegularFile).flatMap(withImports);
  // A module may have worked out the name of what it requires.
  const required = Object.keys(require.cache).filter((file) => !isWithin(packagePath(), file));
  const scripts = modules.filter((file) => isScript(file) && !file.includes('node_modules'));
  return [...new Set([...modules, ...required, ...scripts.flatMap(dataFilesOf)])];
}

/** The size and time of gridref's own files, of the toolchain, and of the files in folders that a command names. */
export async function installedStamps(words: readonly string[]): Promise<string[]> {
  const own = ['dist', 'assets'].flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' }).map((name) =>
      packagePath(folder, name),
    ),
  );
  // The value of an option such as --replays is no command, and its folder fills up during the run.
  const commands = words.filter((word, at) => at > words.indexOf('--') || /\s/.test(word)).flatMap(partsOf);
  const programs = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => [...TOOLS, ...commands].map((name) => path.join(folder, name)));
  const folders = commands
    .filter((part) => path.isAbsolute(part))
    .map((part) => (part.includes('*') ? path.dirname(part) : part));
  const inFolders = await Promise.all(folders.map((folder) => firstFilesIn(folder).catch(() => [])));
  return [process.execPath, ...own, ...programs, ...inFolders.flat()].filter(isRegularFile).map((file) => {
    const { size, mtimeMs } = statSync(file);
    return `${file} ${size} ${mtimeMs}`;
  });
}

/** The words of a shell command, without the flag in a word such as `-I/course/include`. */
function partsOf(command: string): string[] {
  return command.split(/[\s'";:=&|<>()]+/).map((part) => part.replace(/^-\w(?=\/)/, ''));
}

/** The files that a script's strings name, beside it or in the current folder. */
function dataFilesOf(script: string): string[] {
  return [...readFileSync(script, 'utf8').matchAll(STRINGS)]
    .map(([strings]) => strings.split(/['"`](?:,\s*)?/).filter(Boolean))
    .flatMap((names) => [...names, path.join(...names)])
    .flatMap((name) => [path.join(path.dirname(script), name), path.resolve(name)])
    .filter(isRegularFile);
}

async function firstFilesIn(folder: string): Promise<string[]> {
  const files: string[] = [];
  for await (const entry of walkFolder(folder)) {
    if (isFile(entry) && files.push(path.join(folder, entry.path)) === MAX_FILES_IN_FOLDER) break;
  }
  return files;
}
