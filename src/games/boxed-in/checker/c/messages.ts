import { plainHead } from '../../../../autograder/reports/plain-text';
import { CourseFunction } from '../types';
import { OWN_PREFIX } from './adapt';
import type { SourceFile } from './read-source';

/** One of the compiler's errors, with its notes. */
export interface CompileError {
  /** As the student is shown it. */
  text: string;
  /** Which of the student's files it is in, if any, and where. */
  source?: number;
  line: number;
  /** The function that the compiler was in, if it said. */
  readonly within?: string;
  /** The function that the harness could not call, if that is the error. */
  readonly call?: CourseFunction;
}

const MAX_LINES_READ = 400;
const MAX_ERRORS = 6;
const MAX_LINE_LENGTH = 200;
const MESSAGE = /^(.{1,300}?):(?:(\d+):)?(?:\d+:)? (?:fatal )?(error|note): (.*)$/;
const INCLUDED_FROM = /^(?:In file included| +) from (.{1,300}?):(\d+)[:,]/;
const CONTEXT = /: (?:In function '(\w+)'|At top level):$/;
/** As GNU ld and gold, lld, and Apple's linker put it. */
const UNDEFINED_NAME =
  /undefined reference to [`'](\w+)'|undefined symbol: (\w+)|^ +"?_(\w+)"?, referenced from/gm;

export function withOwnNames(text: string): string {
  return text.replaceAll(OWN_PREFIX, '');
}

export function undefinedNames(linkerOutput: string): string[] {
  return Array.from(linkerOutput.matchAll(UNDEFINED_NAME), (match) => match.slice(1).join(''));
}

/** The compiler's first errors, each with the student's file name and the line as they wrote it. */
export function readErrors(compilerOutput: string, sources: readonly SourceFile[]): CompileError[] {
  const errors: CompileError[] = [];
  const placeOf = (file: string, line: string): Pick<CompileError, 'source' | 'line'> | undefined => {
    const source = sources.findIndex(({ name }) => name === file);
    return source < 0 ? undefined : { source, line: Number(line) };
  };
  let within: string | undefined;
  let includedAt: ReturnType<typeof placeOf>;
  for (const output of withOwnNames(compilerOutput).split('\n', MAX_LINES_READ)) {
    const [context, included, match] = [CONTEXT, INCLUDED_FROM, MESSAGE].map((pattern) =>
      pattern.exec(output),
    );
    if (context) within = context[1];
    if (included) includedAt ??= placeOf(included[1], included[2]);
    if (!match) continue;
    const [, file, line, kind, words] = match;
    const place = placeOf(file, line);
    const message = `${kind}: ${plainHead(words, MAX_LINE_LENGTH)}`;
    const text =
      place?.source === undefined ? message : describeError(sources[place.source], place.line, message);
    const last = errors.at(-1);
    if (kind === 'error') {
      const call = Object.values(CourseFunction).find((name) => file === `gridref-call-${name}`);
      errors.push({ text, line: 0, ...(place ?? includedAt), within, call });
    } else if (last && place) {
      last.text += `\n${text}`;
      // An error in a macro belongs to the code that uses it.
      if (words.startsWith('in expansion of macro')) Object.assign(last, place);
    }
    includedAt = undefined;
  }
  return errors;
}

export function describeError({ name, written }: SourceFile, line: number, message: string): string {
  const code = plainHead(written.split('\n', line).at(line - 1) ?? '', MAX_LINE_LENGTH);
  return `${name}:${line}: ${message}${code && `\n    ${code.trim()}`}`;
}

export function showErrors(errors: readonly { readonly text: string }[]): string {
  const shown = errors.slice(0, MAX_ERRORS).map(({ text }) => text);
  return [...shown, ...(errors.length > MAX_ERRORS ? ['...'] : [])].join('\n');
}

/** For output that may hold no error in the usual form, such as a linker's. */
export function explainErrors(compilerOutput: string, sources: readonly SourceFile[]): string {
  const errors = readErrors(compilerOutput, sources);
  const lines = withOwnNames(compilerOutput).trimEnd().split('\n', MAX_LINES_READ);
  return showErrors(
    errors.length > 0 ? errors : lines.map((line) => ({ text: plainHead(line, MAX_LINE_LENGTH) })),
  );
}
