import { existsSync } from 'node:fs';
import path from 'node:path';
import { canRun } from './products';
import { languageOf } from './table';

/** Where a shell expects a program: at the start, after `sh -c` or `exec`, or after another command. */
const PROGRAM_PATH = /(?:^|[;&|\n]|\bexec\s|\s-c\s)\s*([\w.-]+\/[^\s;&|]+)/g;
const OTHER_PROGRAM = /\.(jar|exe|dll|csproj|sh|go|rb|ts|kt|php|pl|r)$/i;
const NOT_FOUND =
  /no such file|not (be )?found|(cannot|could not|unable to) (find|open|access)|can't open|couldn't read|does not exist/i;
/** What a tool says when the file that it looks for by itself is not there. */
const IMPLIED = [
  /Could not find or load main class (\S+)/,
  /No targets specified and no (makefile) found/,
  /could not find `(Cargo\.toml)`/,
  /Could not read (package\.json)/,
];

/** A command's words, and the words of any script among them. */
export function wordsOf(command: readonly string[]): string[] {
  return [...new Set([...command, ...command.flatMap((word) => word.split(/[\s;&|()'"]+/))])].filter(Boolean);
}

/**
 * The program that a command asked for in vain, by what its run `printed`. The folder alone cannot show that, as a
 * script may first unpack or build the file.
 */
export async function findMissingName(
  command: readonly string[],
  cwd: string,
  printed: string,
): Promise<string | undefined> {
  const complaints = printed.split('\n').filter((line) => NOT_FOUND.test(line));
  const isMissing = (name: string): boolean =>
    !existsSync(path.resolve(cwd, name)) && complaints.some((line) => line.includes(path.normalize(name)));
  const file = wordsOf(command).find(
    (word) => (languageOf(word) ?? OTHER_PROGRAM.test(word)) && isMissing(word),
  );
  if (file !== undefined) return file;
  for (const [, name] of command.join(' ').matchAll(PROGRAM_PATH)) {
    const program = path.resolve(cwd, name);
    const hasFailed = existsSync(program)
      ? printed.includes(name) && !(await canRun(program))
      : isMissing(name);
    if (hasFailed) return name;
  }
  return IMPLIED.map((pattern) => pattern.exec(printed)?.[1]).find(Boolean);
}
