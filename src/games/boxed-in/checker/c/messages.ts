import { plainHead } from '../../../../autograder/reports/plain-text';
import { OWN_PREFIX } from './adapt';
import type { SourceFile } from './read-source';

const MAX_LINES_READ = 200;
const MAX_MESSAGES = 12;
const MAX_LINE_LENGTH = 200;
const MESSAGE = /^(.{1,300}?):(?:(\d+):)?(?:\d+:)? (?:fatal )?(error|note): (.*)$/;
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
export function explainErrors(compilerOutput: string, sources: readonly SourceFile[]): string {
  const lines = withOwnNames(compilerOutput).split('\n', MAX_LINES_READ);
  const messages = lines.flatMap((line) => describe(line, sources) ?? []);
  const shown = messages.length > 0 ? messages : lines.map((line) => plainHead(line, MAX_LINE_LENGTH));
  return [...shown.slice(0, MAX_MESSAGES), ...(shown.length > MAX_MESSAGES ? ['...'] : [])]
    .join('\n')
    .trimEnd();
}

function describe(line: string, sources: readonly SourceFile[]): string | undefined {
  const match = MESSAGE.exec(line);
  if (!match) return undefined;
  const [, file, number, kind, text] = match;
  const message = `${kind}: ${plainHead(text, MAX_LINE_LENGTH)}`;
  const source = sources.find(({ name }) => name === file);
  if (!source) return kind === 'error' ? message : undefined;
  const code = plainHead(
    source.text.split('\n', Number(number)).at(Number(number) - 1) ?? '',
    MAX_LINE_LENGTH,
  );
  return `${file}:${number}: ${message}${code && `\n    ${code.trim()}`}`;
}
