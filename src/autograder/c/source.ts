import { joinLines } from '../../engine/grid';

/** One of a student's C or C++ files. */
export interface Source {
  /** Within the hand-in, with `/` between its parts. Messages name the file by it. */
  readonly path: string;
  readonly kind: 'c' | 'c++' | 'header' | 'project';
  /** As the student wrote it, for messages. */
  readonly written: string;
  /** As it will be compiled. */
  readonly text: string;
  /** `text` after `maskSource`. */
  readonly masked: string;
  /** By an include's spelling, the index of the student's own file that it names, among those read with this one. */
  readonly ownHeaders: ReadonlyMap<string, number>;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Edit extends Span {
  readonly text: string;
}

/** An `#include`, or a C++20 `import` of a header. */
export interface Include extends Span {
  /** With its quotes or angle brackets. */
  readonly spelling: string;
  /** With `/` between its parts. */
  readonly name: string;
  readonly isQuoted: boolean;
}

/** Put before a student's name to keep it from clashing. Messages drop it again. */
export const OWN_PREFIX = 'gridref_own_';

const COMMENT_OR_LITERAL =
  /\/\/(?:\\\n|[^\n])*|\/\*[^]*?(?:\*\/|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?/g;

const DIRECTIVE = /^[ \t]*#(?:\\\n|[^\n])*/gm;
const INCLUDE = /^[ \t]*(?:#[ \t]*include|(?:export[ \t]+)?import)[ \t]*(?=["<])/gm;
const HEADER_NAME = /^("[^"\n]*"|<[^>\n]*>)[ \t]*;?/;
const MAX_HEADER_NAME = 300;

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

export function withoutDirectives(masked: string): string {
  return masked.replace(DIRECTIVE, blank);
}

/** C source with its comments, literals' contents and `#if 0` blocks blanked. Everything keeps its place. */
export function maskSource(source: string): string {
  const code = source.replace(COMMENT_OR_LITERAL, (text) =>
    text.startsWith('/') ? blank(text) : text[0] + blank(text.slice(1)),
  );
  let depth = 0;
  const lines = code.split('\n').map((line) => {
    const wasDisabled = depth > 0;
    const directive = /^\s*#\s*(\w+)/.exec(line)?.[1] ?? '';
    if (!wasDisabled) depth = Number(/^\s*#\s*if\s+0\s*$/.test(line));
    else if (directive.startsWith('if')) depth++;
    else if (directive === 'endif' || (depth === 1 && directive.startsWith('el'))) depth--;
    return wasDisabled && depth > 0 ? blank(line) : line;
  });
  return lines.join('\n');
}

/** Mends `#Include`, and the no-break and zero-width spaces of code that was copied from a web page or a PDF. */
export function tidySource(text: string): string {
  return text
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u00AD\u200B-\u200F\u2060]/g, '')
    .replace(/^([ \t]*#[ \t]*)include\b/gim, '$1include');
}

export function includesIn({ text, masked }: Pick<Source, 'text' | 'masked'>): Include[] {
  return [...masked.matchAll(INCLUDE)].flatMap(({ 0: directive, index: start }) => {
    const from = start + directive.length;
    const match = HEADER_NAME.exec(text.slice(from, from + MAX_HEADER_NAME));
    if (!match) return [];
    const [whole, spelling] = match;
    const name = spelling.slice(1, -1).replaceAll('\\', '/');
    return { start, end: from + whole.length, spelling, name, isQuoted: spelling.startsWith('"') };
  });
}

/** A source's name in the build folder. A student's own names never reach a command line. */
export function buildName(index: number): string {
  return `gridref-source-${index}.c`;
}

/**
 * The text to compile for `source`, in which every line keeps its number and its file's name. `libraryHeader` spells
 * what to include in place of a header that is not the student's. An edit within an include is ignored.
 */
export function rewriteSource(
  source: Source,
  libraryHeader: (include: Include) => string,
  { prelude, edits }: { readonly prelude: readonly string[]; readonly edits: readonly Edit[] },
): string {
  const includes = includesIn(source).map((include): Edit => {
    const own = source.ownHeaders.get(include.spelling);
    return {
      ...include,
      text: `#include ${own === undefined ? libraryHeader(include) : `"${buildName(own)}"`}`,
    };
  });
  const { text } = withEdits(source, [...includes, ...edits]);
  return joinLines([...prelude, `#line 1 ${JSON.stringify(source.path)}`, text]);
}

/** An edit that starts within an earlier one is ignored. */
export function withEdits(source: Source, edits: readonly Edit[]): Source {
  let done = 0;
  let edited = '';
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < done) continue;
    edited += source.text.slice(done, start) + text;
    done = end;
  }
  const text = edited + source.text.slice(done);
  return { ...source, text, masked: maskSource(text) };
}

/** `source` and the files that it includes, directly or not. */
export function withIncluded(source: Source, sources: readonly Source[]): Source[] {
  const reached = new Set([source]);
  for (const { ownHeaders } of reached) for (const index of ownHeaders.values()) reached.add(sources[index]);
  return [...reached];
}

export function withOwnNames(text: string): string {
  return text.replaceAll(OWN_PREFIX, '');
}
