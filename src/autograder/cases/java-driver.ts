import path from 'node:path';
import { maskSource } from '../c/source';
import type { BuildSettings } from '../languages/build';
import { sourceFinder } from '../languages/choose';
import type { Files } from '../languages/files';
import { plansFor } from '../languages/plans';
import { follow } from '../languages/program';
import { BUILD_FOLDER } from '../languages/recipes';
import { namesIn, type Source, typesIn } from '../languages/source';
import type { Language } from '../languages/table';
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
/** What javac says in a driver when a hand-in lacks something, or declares it in another way. */
const MISMATCH =
  /^cannot (?:find symbol|assign a value)|cannot be (?:applied|dereferenced|referenced|instantiated)|^no suitable|has \w+ access|is not public|^incom(?:pati|para)ble types|^bad operand|^unreported exception|is never thrown|^array required|^for-each not|^'void' type|is ambiguous|not override/;
/** A name in lower case that a driver uses on its own is no part of a hand-in. */
const SLIP = /symbol: +(?:variable|method) [a-z].*\n +location: class (\w+)/;
/** What may stand before a statement that is not in braces. */
const GUARDS =
  /^(?:\s*(?:else\b|if\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|(?:case|default)\b[^:;]*?->))+/;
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
  if (!language.main.test(driver.code))
    throw new BrokenDriver(`The driver ${driver.path} has no main method.`);
  const own = files.sources.filter((source) => language.extension.test(source.path));
  if (own.length === 0) return { errors: 'The hand-in has no Java file.' };
  const used = sourceFinder({ ...files, sources: [driver, ...own] }, language)(driver).slice(1);
  let main = fitted(driver, used);
  const missing: string[] = [];
  const findMissing = (stderr: string): string | undefined =>
    missing[Number(/gridref-missing-(\d+)/.exec(stderr)?.[1])];

  for (let build = 1; ; build++) {
    const sources = [main, ...used];
    const withDriver = { ...files, sources: [main, ...files.sources] };
    const [plan] = plansFor(withDriver, { language, main, sources });
    const outcome = await follow(plan, withDriver, settings, ({ cwd, command }) =>
      work({ cwd, command, findMissing }, sources),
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
    const slip =
      build === 1 && !settings.hasSolution ? inDriver.find((error) => isSlip(error, main)) : undefined;
    if (slip)
      throw new BrokenDriver(
        `The driver ${driver.path} does not compile:\n${slip.text.replace(slip.file, driver.path).trimEnd()}`,
      );
    const text = build < MAX_BUILDS ? withThrows(main, inDriver, missing) : undefined;
    if (text === undefined)
      return { errors: [...new Set([...missing, ...inDriver.map(explain)])].join('\n') };
    main = { ...main, text, code: maskSource(text) };
  }
}

/** The driver as a member of the hand-in's package, with every line still at its number. */
function fitted(driver: Source, used: readonly Source[]): Source {
  const packages = new Map(
    used
      .toReversed()
      .flatMap((source) => typesIn(source.code).map((type) => [type, packageOf(source)] as const)),
  );
  const clashes = typesIn(driver.code).filter((type) => packages.has(type));
  const mentioned = namesIn(driver.code, /([\p{L}_][\p{L}\d_]*)/gu).filter((word) => !clashes.includes(word));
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
    /\bpackage +[\w.]+ *;|\bimport +(?!javax?\.)[\w.]+\.(\w+) *;/g,
    ([written, type]) => (written.startsWith('package') || packages.has(type) ? '' : written),
  );
  // A student's class may have the name of one of the driver's.
  const renamed = edit(moved, /\w+/g, ([word]) => (clashes.includes(word) ? `Gridref${word}` : word));
  const text = [home === undefined ? '' : `package ${home}; `, ...imports, renamed].join('');
  return { path: path.join(path.dirname(first?.path ?? '.'), DRIVER_FILE), text, code: maskSource(text) };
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

/** Whether an error in a driver would be there with any hand-in. */
function isSlip({ message }: CompileError, driver: Source): boolean {
  if (!MISMATCH.test(message)) return true;
  const owner = SLIP.exec(message)?.[1];
  const mayBeInherited = /\bimport\s+static\s+(?!java)|\bextends\b/.test(driver.code);
  return owner !== undefined && typesIn(driver.code).includes(owner) && !mayBeInherited;
}

function explain({ message }: CompileError): string {
  const symbol = /symbol: +(\w+) (.+)(?:\n +location: (?:class|interface|.* of type) (.+))?/.exec(message);
  if (!symbol) return `The tests do not fit what the hand-in declares: ${message}`;
  const [, kind, name] = symbol;
  // javac takes a missing class for a variable, if a static method is called on it.
  if (kind === 'class' || /^[A-Z]\w*[a-z]\w*$/.test(name))
    return `The tests use the class ${name}, but the hand-in has none of that name.`;
  return `The tests use the ${kind === 'method' ? kind : 'field'} ${name}, but ${symbol.at(3) ?? 'the hand-in'} has none of that name.`;
}

/** The driver with a throw in place of each piece that has an error, if all are within methods. */
function withThrows(
  { text, code }: Source,
  errors: readonly CompileError[],
  missing: string[],
): string | undefined {
  const lineStarts = [0, ...Array.from(code.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const pieces: { start: number; end: number; error: CompileError }[] = [];
  for (const error of errors) {
    const piece = pieceAround(code, lineStarts[error.line - 1] + error.column);
    if (!piece) return undefined;
    pieces.push({ ...piece, error });
  }
  let [result, done] = ['', 0];
  for (const { start, end, error } of pieces.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < done) continue;
    const lineEnds = text.slice(start, end).replace(/[^\n]/g, '');
    result += `${text.slice(done, start)} throw new LinkageError("gridref-missing-${missing.push(explain(error)) - 1}");${lineEnds}`;
    done = end;
  }
  return result + text.slice(done);
}

/** The statement at `at` if it alone follows an `if` or a `case … ->`, or else the rest of its block or `case`. */
function pieceAround(code: string, at: number): { start: number; end: number } | undefined {
  const blocks = [{ heading: '', statement: 0 }];
  let [parentheses, position] = [0, 0];
  for (; position < at; position++) {
    const [block, letter] = [blocks[blocks.length - 1], code[position]];
    parentheses += Number(letter === '(') - Number(letter === ')');
    if (parentheses > 0) continue;
    const sofar = (): string => code.slice(block.statement, position);
    if (letter === '{') blocks.push({ heading: sofar(), statement: position + 1 });
    if (letter === '}' && !/[\]=]\s*$/.test(blocks.pop()?.heading ?? ''))
      blocks[blocks.length - 1].statement = position + 1;
    if (letter === ';' || (letter === ':' && /^\s*(?:case|default)\b/.test(sofar())))
      block.statement = position + 1;
  }
  const { heading, statement } = blocks[blocks.length - 1];
  if (blocks.length === 1 || typesIn(heading).length > 0) return undefined;

  const guards = GUARDS.exec(code.slice(statement, at))?.[0] ?? '';
  const isAlone =
    guards !== '' && !/^\s*(?:if|for|while|switch)\b/.test(code.slice(statement + guards.length));
  const start = statement + guards.length;
  let depth = 0;
  for (const { 0: token, index } of code.slice(start).matchAll(/[(){};]|\b(?:case|default)\b/g)) {
    depth += Number('({'.includes(token)) - Number(')}'.includes(token));
    if (depth === 0 && token === ';' && isAlone) return { start, end: start + index + 1 };
    if (depth < 0 || (depth === 0 && token.length > 1)) return { start, end: start + index };
  }
  return undefined;
}
