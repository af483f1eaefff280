import path from 'node:path';
import type { Confinement } from '../../platform/process/confinement';
import { runProcess } from '../../platform/process/run-process';
import { copyNumber, plainName, rankBy } from '../c/names';
import { naming } from '../copy-submission';
import { isTest, narrow } from '../languages/choose';
import type { Listing } from '../languages/files';
import { requireNothingLacking } from '../languages/lacks';
import { namesIn, type Source, stemOf } from '../languages/source';
import { languageOf } from '../languages/table';
import { NotMarked } from '../verdict';
import { withCopy } from './hand-in';
import { readAsset } from './launchers';
import { BrokenDriver, type Built, type Executable } from './program';

/** A file of the hand-in that a driver imports. */
interface Import {
  /** As a path from the driver, with no extension. */
  readonly name: string;
  readonly source: Source;
}

/** Where a driver goes in a hand-in, and how it runs there. */
interface Placement extends Pick<Executable, 'command' | 'findMissing'> {
  readonly folder: string;
  /** Files to add, by their path in the hand-in. */
  readonly added: Readonly<Record<string, string>>;
}

const CHECK_MS = 30_000;
const DEFINITION = /\b(?:def|class|function|const|let|var)\s+(\w+)/g;
const MODULE_SYNTAX = /^[ \t]*(?:import\s*[\w{*'"]|export\s+[\w{*]|export[{*])/m;
const SPECIFIER = /(?<=\b(?:from|import|require)[\s(]*['"`])\.\/([^'"`\n]+?)(?:\.[cm]?js)?(?=['"`])/g;

/** Puts a Python or JavaScript driver beside the files that it imports, in a copy of the hand-in. */
export async function withScriptDriver<T>(
  handIn: Listing,
  driver: Source,
  confinement: Confinement,
  work: (executable: Executable, sources: readonly Source[]) => Promise<T>,
): Promise<Built<T>> {
  const isPython = /\.py$/i.test(driver.path);
  const extension = isPython ? '.py' : '.js';
  const names = await (isPython ? pythonImports : javaScriptImports)(driver, confinement);
  const sources = handIn.sources.filter((source) => languageOf(source.path) === languageOf(driver.path));
  const imports: Import[] = [];
  const remarks: string[] = [];
  for (const name of names) {
    const unnamed = sources.filter((source) => !names.some((other) => isNamed(source, other)));
    const source =
      findNamed(sources, name) ?? findByContent(unnamed, driver, name + extension, names.length === 1);
    if (!source) return { errors: `The tests import ${name}${extension}, but the hand-in has no such file.` };
    if (!isAt(source, name)) remarks.push(`${source.path} was used as ${name}${extension}.`);
    imports.push({ name, source });
  }
  const { folder, added, ...rest } = (isPython ? placePython : placeJavaScript)(driver, imports, sources);
  const value = await withCopy(handIn, added, confinement, (copy) =>
    work({ ...rest, cwd: path.join(copy.folder, folder), remarks }, [driver, ...sources]),
  );
  return { value };
}

/** `lib/game.py` and `lib/game/__init__.py` are both `lib/game`. */
function moduleOf(file: string): string {
  return file.replace(/(\/__init__\.py|\/index\.js|\.[^./]*)$/, '');
}

function isAt(source: Source, name: string): boolean {
  return `/${moduleOf(source.path)}`.endsWith(`/${name}`);
}

function isNamed(source: Source, name: string): boolean {
  return path.basename(moduleOf(plainName(source.path))).toLowerCase() === path.basename(name).toLowerCase();
}

function findNamed(sources: readonly Source[], name: string): Source | undefined {
  return rankBy(
    sources.filter((source) => isNamed(source, name)),
    (one) => [!isTest(one.path), -one.path.split('/').length, isAt(one, name), copyNumber(one.path)],
  ).at(0);
}

/** For a file under a personal name: the one that defines most of what the driver uses. */
function findByContent(
  sources: readonly Source[],
  driver: Source,
  file: string,
  isOnlyImport: boolean,
): Source | undefined {
  const own = namesIn(driver.text, DEFINITION);
  const used = new Set(namesIn(driver.text, /(\w+)/g).filter((word) => !own.includes(word)));
  const fitOf = ({ text }: Source): number =>
    namesIn(text, DEFINITION).filter((name) => used.has(name)).length;
  const others = sources.filter(({ text }) => text !== driver.text);
  const fitting = narrow(
    others.filter((source) => fitOf(source) > 0 || (isOnlyImport && others.length === 1)),
    (source) => !isTest(source.path),
  );
  const most = Math.max(...fitting.map(fitOf));
  const best = fitting.filter((source) => fitOf(source) === most);
  if (best.every(({ text }) => text === best[0].text)) return best.at(0);
  const paths = best.map((source) => source.path);
  throw new NotMarked(naming(`It has no ${file}, and it is unclear which file is meant`, paths)[0]);
}

/** Runs `command` on the driver alone, so that whatever is wrong is the driver's fault. It gives what was printed. */
function checkDriver(
  driver: Source,
  file: string,
  command: readonly string[],
  confinement: Confinement,
): Promise<string> {
  const nothing = { entries: [], paths: [], sources: [] };
  return withCopy(nothing, { [file]: driver.text }, confinement, async ({ folder: cwd }) => {
    const result = await runProcess({ command: [...command, file], cwd, confinement, timeLimitMs: CHECK_MS });
    if (result.startError !== undefined)
      throw new NotMarked(`Cannot run ${command[0]}: ${result.startError}.`);
    if (result.exitCode === 0) return result.stdout;
    requireNothingLacking(result.stderr);
    const [errors] = result.stderr
      .replaceAll(`${cwd}/`, '')
      .replaceAll(file, driver.path)
      .split(/\n\s+at /);
    throw new BrokenDriver(`The driver ${driver.path} does not compile:\n${errors.trimEnd()}`);
  });
}

/** A student's file may have the driver's name, so the driver takes another. */
function fileFor({ path: file, text }: Source): string {
  const extension = path.extname(file).toLowerCase();
  const certain = MODULE_SYNTAX.test(text) ? '.mjs' : '.cjs';
  return `gridref-${stemOf(file)}${extension === '.js' ? certain : extension}`;
}

async function pythonImports(driver: Source, confinement: Confinement): Promise<string[]> {
  const command = ['python3', '-c', await readAsset('imports.py')];
  const printed = await checkDriver(driver, fileFor(driver), command, confinement);
  return namesIn(printed.replaceAll('.', '/'), /(\S+)/g);
}

async function javaScriptImports(driver: Source, confinement: Confinement): Promise<string[]> {
  await checkDriver(driver, fileFor(driver), [process.execPath, '--check'], confinement);
  return namesIn(driver.text, SPECIFIER);
}

function placePython(driver: Source, imports: readonly Import[], sources: readonly Source[]): Placement {
  const homeOf = ({ name, source }: Import): string =>
    isAt(source, name)
      ? path.join(moduleOf(source.path).slice(0, -name.length), '.')
      : path.dirname(source.path);
  const folder = imports.map(homeOf).at(0) ?? path.dirname(sources.at(0)?.path ?? '.');
  const file = fileFor(driver);
  const added = { [path.join(folder, file)]: driver.text };
  for (const { name, source } of imports) {
    if (moduleOf(source.path) !== path.join(folder, name))
      added[path.join(folder, `${name}.py`)] = source.text;
  }
  // As in an IDE, a file may also import from the folders above its own.
  const above = folder.split('/').map((_, depth) => '../'.repeat(depth + 1));
  const searchPath = [...(folder === '.' ? [] : above), process.env.PYTHONPATH ?? []]
    .flat()
    .join(path.delimiter);
  const findMissing = (stderr: string): string | undefined => {
    const last = stderr.slice(stderr.lastIndexOf('  File "'));
    return last.startsWith(`  File "${file}"`) ? missingInPython(last) : undefined;
  };
  return { folder, added, command: ['env', `PYTHONPATH=${searchPath}`, 'python3', file], findMissing };
}

function missingInPython(error: string): string | undefined {
  const member =
    /^AttributeError: (?:type object )?'(?!NoneType)([A-Z]\w*)' (?:object )?has no attribute '(\w+)'/m.exec(
      error,
    );
  if (member) return `The class ${member[1]} has no method or attribute called ${member[2]}.`;
  const name = /^\w+Error: (?:cannot import name|module '[\w.]+' has no attribute|name) '(\w+)'/m.exec(
    error,
  )?.[1];
  return name && `The tests use ${name}, but the hand-in has no function, class or variable of that name.`;
}

function placeJavaScript(driver: Source, imports: readonly Import[]): Placement {
  const folder = path.dirname(imports.at(0)?.source.path ?? '.');
  const file = fileFor(driver);
  const specifiers = new Map(
    imports.map(({ name, source }) => [name, `./${path.relative(folder, source.path)}`]),
  );
  const text = driver.text.replace(SPECIFIER, (written, name: string) =>
    (specifiers.get(name) ?? written).replace(/['"`$\\]/g, '\\$&'),
  );
  const added = { [path.join(folder, file)]: text };
  // `import` finds a CommonJS file's exports by reading it, and misses many unless they are spelt out like this.
  const spelt = namesIn(driver.text, /\b(?!default\b|__esModule\b)([a-zA-Z_]\w*)/g).map(
    (word) => `exports.${word} = `,
  );
  for (const { source } of imports) {
    const type = MODULE_SYNTAX.test(source.text) ? 'module' : 'commonjs';
    added[path.join(source.path, '../package.json')] = JSON.stringify({ type });
    if (type === 'commonjs') added[source.path] = `${source.text}\n;0 && (${spelt.join('')}0);\n`;
  }
  const findMissing = (stderr: string): string | undefined => {
    const name =
      /^\w+Error: (?:.* an export named '(.+)'|([\w$.]+) is not a (?:function|constructor))$/m.exec(stderr);
    if (!name || !stderr.includes(`${file}:`) || stderr.match(/^\S+:\d+$/m)?.[0].startsWith(file) !== true)
      return undefined;
    return `The tests use ${name.slice(1).join('')}, but the hand-in does not define and export it.`;
  };
  return { folder, added, command: [process.execPath, file], findMissing };
}
