import type { ProcessResult } from '../../platform/process/run-process';
import { paragraphs } from '../reports/result';
import type { Built } from './build-folder';
import { type Declaration, declarationsIn } from './declarations';
import { type CompileError, describeError, explainErrors, readErrors, showErrors } from './errors';
import { blank, type Source, withEdits, withoutDirectives } from './source';

/** Something that does not compile, and was taken out so that the rest can be marked. */
export interface SetAside {
  /** The function's name. A declaration or a directive has none. */
  readonly name?: string;
  /** As in `project2.c:12`. A function has none if it compiles, and only the driver's call of it does not. */
  readonly place?: string;
  readonly errors: string;
}

/** The sources that are left to compile, and what was taken out of them. */
export interface Remainder {
  readonly sources: readonly Source[];
  readonly setAside: readonly SetAside[];
}

/** How sources are cut up and mended. */
export interface Repairs {
  readonly declarationsOf: (source: Source) => Declaration[];
  /** Each takes a run of the compiler. */
  readonly maxRounds: number;
}

interface Repair {
  readonly sources: readonly Source[];
  readonly setAside: SetAside;
}

/** The driver defines this function, which ends a case by naming the function that it lacks. */
const STUB = 'gridref_missing';
export const C_REPAIRS: Repairs = { declarationsOf: ({ masked }) => declarationsIn(masked), maxRounds: 60 };
const MAX_NAMED = 5;
const MAX_LISTED = 6;
/** As GNU ld and gold, lld, and Apple's linker put it. */
const UNDEFINED_NAME =
  /undefined reference to [`'](\w+)'|undefined symbol: (\w+)|^ +"?_(\w+)"?, referenced from/gm;

/**
 * Sets aside what does not compile, until `attempt` gives a value and not the compiler's failure.
 * It is an error if none of `functions` compiles. A driver that includes the first source puts its call of each
 * after `#line 1 "gridref-call-NAME"`.
 */
export async function withWhatCompiles<T>(
  written: readonly Source[],
  functions: readonly string[],
  attempt: (remainder: Remainder) => Promise<{ readonly value: T } | ProcessResult>,
  { declarationsOf, maxRounds } = C_REPAIRS,
): Promise<Built<T>> {
  let sources = written;
  const setAside: SetAside[] = [];
  for (let round = 0; ; round++) {
    const outcome = await attempt({ sources, setAside });
    if ('value' in outcome) {
      const isWorthMarking = round === 0 || definesAny(sources.flatMap(declarationsOf), setAside, functions);
      return isWorthMarking ? outcome : { errors: listErrors(setAside) };
    }
    const repair =
      round < maxRounds
        ? setAsideFirstError(sources, sources.map(declarationsOf), outcome.stderr, functions)
        : undefined;
    if (!repair) return { errors: paragraphs(listErrors(setAside), explainErrors(outcome.stderr, sources)) };
    sources = repair.sources;
    const { name, errors } = repair.setAside;
    const isKnown = setAside.some(
      (each) => each.name === name && (name !== undefined || each.errors === errors),
    );
    if (!isKnown) setAside.push(repair.setAside);
  }
}

/** Links again with a stub for each undefined function, so that only the cases that call it fail. */
export async function linkWithStubs(
  link: (stubs: readonly string[]) => Promise<ProcessResult>,
  missing: readonly string[] = [],
): Promise<ProcessResult> {
  const result = await link(missing.map((name) => `void ${name}(void) { ${STUB}("${name}"); }`));
  const unknown = new Set(undefinedNames(result).filter((name) => !missing.includes(name)));
  return result.exitCode === 0 || unknown.size === 0 ? result : linkWithStubs(link, [...missing, ...unknown]);
}

export function undefinedNames({ stderr }: ProcessResult): string[] {
  return Array.from(stderr.matchAll(UNDEFINED_NAME), (match) => match.slice(1).join(''));
}

export function describeSetAside(setAside: readonly SetAside[]): string {
  const names = setAside
    .slice(0, MAX_NAMED)
    .map(({ name, place }) => (name && place ? `${name} (${place})` : (name ?? place)));
  const more = setAside.length > MAX_NAMED ? ` and ${setAside.length - MAX_NAMED} more` : '';
  return `${names.join(', ')}${more} did not compile, which fails only the parts that need it.`;
}

/** The errors that took out the function `name`. A declaration may be what it lacks, or may have been the function. */
export function errorsBehind(name: string, setAside: readonly SetAside[]): string {
  return listErrors([name, undefined].flatMap((one) => setAside.filter((each) => each.name === one)));
}

export function listErrors(setAside: readonly SetAside[]): string {
  return paragraphs(...setAside.slice(0, MAX_LISTED).map(({ errors }) => errors));
}

/**
 * Takes out whatever caused the compiler's first error, since later ones may only follow from it.
 * A function gives way to a stub, which fails the cases that reach it. Every line keeps its number.
 */
function setAsideFirstError(
  sources: readonly Source[],
  parsed: readonly Declaration[][],
  output: string,
  functions: readonly string[],
): Repair | undefined {
  const errors = readErrors(output, sources);
  for (const [index, declarations] of parsed.entries()) {
    const malformed = declarations.find(({ syntaxError }) => syntaxError !== undefined);
    if (malformed) return setAsideDeclaration(sources, index, malformed, errors);
  }
  const first = errors.at(0);
  const call = functions.find((name) => first?.file === `gridref-call-${name}`);
  if (first && call !== undefined) return setAsideCall(sources, call, first);
  if (first?.source === undefined) return undefined;

  const source = sources[first.source];
  const start = source.masked.split('\n', first.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const end = `${source.masked}\n`.indexOf('\n', start);
  const isDirective = source.masked.slice(start, end).trimStart().startsWith('#');
  const onLine = parsed[first.source].filter((each) => !isDirective && each.start < end && each.end > start);
  const declaration = onLine.find((each) => each.function?.name === first.within) ?? onLine.at(0);
  if (declaration) return setAsideDeclaration(sources, first.source, declaration, errors);
  const line = source.text.slice(start, end);
  if (line.trim() === '') return undefined;
  return {
    sources: sources.with(first.source, edited(source, start, end, blank(line))),
    setAside: { place: `${source.path}:${first.line}`, errors: first.text },
  };
}

/** The sources with only a prototype where `name` was defined, or undefined if it is not. */
export function withoutBody(sources: readonly Source[], name: string): Source[] | undefined {
  for (const [index, source] of sources.entries()) {
    const declaration = declarationsIn(source.masked).find((each) => each.function?.name === name);
    if (declaration?.function) {
      return sources.with(index, withoutCode(source, declaration.function.body, declaration.end, ';'));
    }
  }
  return undefined;
}

function definesAny(
  declarations: readonly Declaration[],
  setAside: readonly SetAside[],
  functions: readonly string[],
): boolean {
  const defined = declarations.map((each) => each.function?.name);
  return functions.some(
    (name) =>
      defined.includes(name) && !setAside.some((each) => each.name === name && each.place !== undefined),
  );
}

function setAsideDeclaration(
  sources: readonly Source[],
  index: number,
  { start, end, function: definition, syntaxError }: Declaration,
  errors: readonly CompileError[],
): Repair {
  const source = sources[index];
  const [firstLine, lastLine] = [start, end].map((offset) => source.text.slice(0, offset).split('\n').length);
  const own = errors.filter(({ source: at, line }) => at === index && firstLine <= line && line <= lastLine);
  const syntaxErrors = syntaxError ? [describeError(source, firstLine, `error: ${syntaxError}`)] : [];
  // If even its stub does not compile, the fault is in the heading.
  const kept = source.masked.slice(start, end).includes(STUB) ? undefined : definition;
  const repaired = withoutCode(source, kept?.body ?? start, end, kept ? `{ ${STUB}("${kept.name}"); }` : '');
  return {
    sources: sources.with(index, repaired),
    setAside: {
      name: definition?.name,
      place: `${source.path}:${own.at(0)?.line ?? firstLine}`,
      errors: showErrors([...syntaxErrors, ...own.map(({ text }) => text)]),
    },
  };
}

/** A function that the driver cannot call stays, as the student's other functions may still call it. */
function setAsideCall(sources: readonly Source[], name: string, error: CompileError): Repair {
  const { length } = sources[0].text;
  const macro = `\n\n#define ${name}(...) ${STUB}("${name}")\n`;
  return {
    sources: sources.with(0, edited(sources[0], length, length, macro)),
    setAside: { name, errors: error.text },
  };
}

/** Directives stay, as the rest of the file may need them. */
function withoutCode(source: Source, start: number, end: number, addition: string): Source {
  const code = withoutDirectives(source.masked);
  let offset = start;
  const lines = source.text.slice(start, end).split('\n');
  const kept = lines.map((line) => {
    const [masked, bare] = [source.masked, code].map((text) => text.slice(offset, offset + line.length));
    offset += line.length + 1;
    if (masked === bare) return blank(line);
    // A comment that starts in a directive may end on a line that is blanked.
    const { length } = masked.trimEnd();
    return /["']/.test(masked) ? line : masked.slice(0, length) + blank(line.slice(length));
  });
  return edited(source, start, end, kept.join('\n') + addition);
}

function edited(source: Source, start: number, end: number, text: string): Source {
  return withEdits(source, [{ start, end, text }]);
}
