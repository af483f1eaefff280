import path from 'node:path';
import { EXTRA } from '../c/find';
import { copyNumber, rankBy } from '../c/names';
import { maskSource } from '../c/source';
import { naming } from '../copy-submission';
import type { BuildSettings } from '../languages/build';
import { sourceFinder } from '../languages/choose';
import { type Files, sourceOf } from '../languages/files';
import { plansFor } from '../languages/plans';
import { follow } from '../languages/program';
import { BUILD_FOLDER } from '../languages/recipes';
import { type Source, typesIn } from '../languages/source';
import type { Language } from '../languages/table';
import { NotMarked } from '../verdict';
import { lacking } from './hand-in';
import { withThrows } from './java-throws';
import { BrokenDriver, type BuildJob, type Built, type Executable, notCompiled } from './program';

interface CompileError {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The first line, and those that follow the quoted code. */
  readonly message: string;
  readonly text: string;
}

const DRIVER_FILE = 'gridref-driver.java';
const ERROR = /^(.+\.java):(\d+): error: (.*)\n(?:.*\n)+?( *)\^\n((?: .*\n)*)/gm;
/** What javac says in a driver when a hand-in declares something in another way. */
const MISMATCH =
  /^cannot assign a value|cannot be (?:applied|dereferenced|referenced|instantiated)|^no suitable|has \w+ access|is not public|^incom(?:pati|para)ble types|^bad operand|^array required|^for-each not|^'void' type|is ambiguous/;
/** What it says when a hand-in lacks something. With an empty hand-in, it says nothing else of a sound driver. */
const NOT_FOUND = /^cannot find symbol|^package .* does not exist|^static import only|not override/;
const SYMBOL = /symbol: +(\w+) (.+)(?:\n +location: (?:class|interface|.* of type) (.+))?/;
/** What a driver is likely to use without importing it. */
const LIBRARY_CLASS =
  /^(?:Scanner|(?:Array|Linked)?List|Arrays|Collections|Collectors|(?:Hash|Tree)(?:Map|Set)|Random|Objects|Locale|String(?:Joiner|Tokenizer)|(?:Buffered|InputStream)Reader|Print(?:Writer|Stream)|IOException|(?:Int)?Stream)$/;
const SYNTAX_ERROR =
  / expected$|^(?:illegal (?:start|character)|unclosed|not a statement|reached end of file|orphaned)|' without '/;
const MAX_BUILDS = 4;

/**
 * Compiles a Java driver with the classes of the hand-in that it uses, so a broken test beside them costs nothing.
 * Where the driver does not fit the hand-in, that piece of it is made to throw, and fails only the cases that reach it.
 */
export async function withJavaDriver<T>(
  files: Files,
  driver: Source,
  language: Language,
  settings: BuildSettings & Pick<BuildJob, 'hasSolution'>,
  work: (executable: Executable, sources: readonly Source[]) => Promise<T>,
): Promise<Built<T>> {
  if (!language.main.test(driver.code)) {
    throw new BrokenDriver(`The driver ${driver.path} has no main method.`);
  }
  const all = rankBy(
    files.sources.filter((source) => language.extension.test(source.path)),
    (one) => [!EXTRA.test(one.path), -one.path.split('/').length, copyNumber(one.path)],
  );
  const classes = all.map(classOf);
  const own = all.filter((_, at) => classes.indexOf(classes[at]) === at);
  // A student's class may have the name of one of the driver's, and must still be found for the classes that use it.
  const mentioned = language.imports(driver).filter((word) => !typesIn(driver.code).includes(word));
  const user = { ...driver, code: mentioned.join(';') };
  const used = sourceFinder({ ...files, sources: [user, ...own] }, language)(user).slice(1);
  const doubts = used.flatMap((source) => {
    const rivals = all.filter((other) => classOf(other) === classOf(source) && other.text !== source.text);
    return naming(
      `${source.path} was marked, but the work may be in`,
      rivals.map((one) => one.path),
    );
  });
  let main = fitted(driver, used, mentioned);
  const missing: string[] = [];
  const findMissing = (stderr: string): string | undefined =>
    missing[Number(/gridref-missing-(\d+)/.exec(stderr)?.[1])];

  for (let build = 1; ; build++) {
    const sources = [main, ...used];
    const withDriver = { ...files, sources: [main, ...files.sources] };
    const [plan] = plansFor(withDriver, { language, main, sources });
    const outcome = await follow(plan, withDriver, settings, ({ cwd, command }) =>
      work({ cwd, command, findMissing, doubts }, sources),
    );
    if (!outcome) throw new Error('A Java plan always names its command.');
    if ('value' in outcome) return outcome;

    const errors = errorsIn(outcome.errors);
    const inDriver = errors.filter(
      ({ file }) => file.endsWith(DRIVER_FILE) || file.startsWith(`${BUILD_FOLDER}/0/`),
    );
    if (errors.length === 0 || inDriver.length < errors.length) {
      const theirs = inDriver.reduce((left, { text }) => left.replace(text, ''), outcome.errors);
      return { errors: notCompiled(theirs.replace(/^\.\/(?:gridref-build\/\d+\/)?/gm, '')) };
    }
    if (build === 1 && !settings.hasSolution) {
      for (const error of inDriver) requireMismatch(error, main, driver.path, used.length > 0);
      doubts.push(
        `It does not fit the driver ${driver.path}, and no solution shows that the driver is right.`,
      );
    }
    if (own.length === 0) return lacking(files, 'The hand-in has no Java file.');
    const throws = inDriver.map((error) => ({
      ...error,
      message: `gridref-missing-${missing.push(explain(error)) - 1}`,
    }));
    const text = build < MAX_BUILDS ? withThrows(main, throws) : undefined;
    if (text === undefined) return { errors: [...new Set(missing)].join('\n') };
    main = sourceOf(main.path, text);
  }
}

/** The driver as a member of the hand-in's package, with its classes renamed where they clash. No line moves. */
function fitted(driver: Source, used: readonly Source[], mentioned: readonly string[]): Source {
  const packages = new Map(
    used
      .toReversed()
      .flatMap((source) => typesIn(source.code).map((type) => [type, packageOf(source)] as const)),
  );
  const clashes = typesIn(driver.code).filter((type) => packages.has(type));
  const first = used.at(0);
  const home = first && packageOf(first);
  const imports = used.flatMap((source) => {
    const [type, from] = [typesIn(source.code).at(0) ?? '', packageOf(source)];
    return from !== undefined && from !== home && mentioned.includes(type)
      ? [`import ${from}.${type}; `]
      : [];
  });
  const edit = (text: string, pattern: RegExp, change: (match: RegExpExecArray) => string): string =>
    [...maskSource(text).matchAll(pattern)].reduceRight(
      (left, match) => left.slice(0, match.index) + change(match) + left.slice(match.index + match[0].length),
      text,
    );
  const moved = edit(
    driver.text,
    /\bpackage +[\w.]+ *;|\bimport +(?!javax?\.)[\w.]+\.(\w+|\*) *;/g,
    ([written, type]) => (written.startsWith('package') || packages.has(type) || !first ? '' : written),
  );
  const renamed = edit(moved, /\w+/g, ([word]) => (clashes.includes(word) ? `Gridref${word}` : word));
  const text = [home === undefined ? '' : `package ${home}; `, ...imports, renamed].join('');
  return sourceOf(path.join(path.dirname(first?.path ?? '.'), DRIVER_FILE), text);
}

/** Files that declare the same class are versions of one file. */
function classOf(source: Source): string {
  return [packageOf(source), ...typesIn(source.code).slice(0, 1)].join('.');
}

function packageOf({ code }: Source): string | undefined {
  return /\bpackage\s+([^\s;]+)/.exec(code)?.[1];
}

function errorsIn(output: string): CompileError[] {
  return Array.from(output.matchAll(ERROR), ([text, file, line, first, indent, rest]) => ({
    file,
    line: Number(line),
    column: indent.length,
    message: `${first}\n${rest}`.trimEnd(),
    text,
  }));
}

/** Throws unless an error in a driver shows that the hand-in lacks something, or declares it in another way. */
function requireMismatch(
  { file, message, text }: CompileError,
  { code }: Source,
  name: string,
  usesHandIn: boolean,
): void {
  const [, , symbol = '', owner = ''] = SYMBOL.exec(message) ?? [];
  const isInDriver = typesIn(code).includes(owner);
  const mayBeInherited = /\bimport\s+static\s+(?!java)|\bextends\b/.test(code);
  // A name in lower case that a driver uses on its own is no part of a hand-in.
  const isUndeclared = LIBRARY_CLASS.test(symbol) || (isInDriver && /^[a-z]/.test(symbol) && !mayBeInherited);
  const isOwnSlip = !usesHandIn && (!NOT_FOUND.test(message) || (owner !== '' && !isInDriver));
  const error = text.replace(file, name).trimEnd();
  if (isUndeclared || isOwnSlip || SYNTAX_ERROR.test(message)) {
    throw new BrokenDriver(`The driver ${name} does not compile:\n${error}`);
  }
  if (!MISMATCH.test(message) && !NOT_FOUND.test(message)) {
    throw new NotMarked(
      `The driver ${name} does not compile with it, and no solution shows which is wrong:\n${error}`,
    );
  }
}

function explain({ message }: CompileError): string {
  const symbol = SYMBOL.exec(message);
  if (!symbol) return `The tests do not fit what the hand-in declares: ${message}`;
  const [, kind, name] = symbol;
  // javac takes a missing class for a variable, if a static method is called on it.
  if (kind === 'class' || /^[A-Z]\w*[a-z]\w*$/.test(name)) {
    return `The tests use the class ${name}, but the hand-in has none of that name.`;
  }
  return `The tests use the ${kind === 'method' ? kind : 'field'} ${name}, but ${symbol.at(3) ?? 'the hand-in'} has none of that name.`;
}
