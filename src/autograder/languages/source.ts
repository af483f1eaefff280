import path from 'node:path';

/** One text file of a hand-in. */
export interface Source {
  /** With `/` between its parts. */
  readonly path: string;
  readonly text: string;
  /** Where the syntax is like C's, `text` with its comments and literals blanked. */
  readonly code: string;
}

const TYPE = /\b(?:class|interface|enum|struct|record)\s+(?!(?:class|struct)\b)([\p{L}_][\p{L}\d_]*)/gu;

/** The first group of each match. */
export function namesIn(text: string, pattern: RegExp): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), ([, name]) => name))];
}

/** The types that Java or C# code declares. */
export function typesIn(code: string): string[] {
  return namesIn(code, TYPE);
}

/** The headers that C or C++ code includes. */
export function includesOf({ text }: Source): string[] {
  return namesIn(text, /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm);
}

/** What stands before a `{`, such as `public class Client`. */
interface Block {
  readonly text: string;
  readonly within?: Block;
}

export function blocksIn(code: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [, text, end] of code.matchAll(/([^{};]*)([{};]|$)/g)) {
    if (end === '{') blocks.push((open = { text, within: open }));
    if (end === '}') open = open?.within;
  }
  return blocks;
}

export function stemOf(file: string): string {
  return path.posix.parse(file).name;
}
