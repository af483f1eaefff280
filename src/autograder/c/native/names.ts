// What a file defines, declares and calls, as far as its text shows.
import { cppDeclarationsIn } from '../cpp-declarations';
import { type Declaration, declarationsIn } from '../declarations';
import { blank, type Source, type Span } from '../source';

/** A declaration at the top level of a file. Its span ends where its body or value begins. */
export interface Named extends Span {
  /** A method's has its class, as in `Board::drop`. */
  readonly name: string;
  readonly kind: 'function' | 'prototype' | 'variable' | 'extern';
  /** The text of the span, on one line. */
  readonly heading: string;
  /** Of all its code, without spaces. */
  readonly size: number;
}

const BRACKETS = /\{[^{}]*\}|\[[^[\]]*\]|\([^()]*\)/g;
const MAX_NESTING = 8;

export function declarationsOf({ kind, masked }: Source): Declaration[] {
  const isCpp =
    kind === 'c++' ||
    (kind === 'header' && /\b(?:class|namespace|template)\s|::|\bextern\s*"|\)\s*const\b/.test(masked));
  return isCpp ? cppDeclarationsIn(masked) : declarationsIn(masked);
}

export function namesIn(source: Source): Named[] {
  return declarationsOf(source).flatMap(({ start, end, function: own }): Named[] => {
    const code = source.masked.slice(start, end);
    const opening = own ? code.slice(0, own.body - start) : code.split(/[={;]/, 1)[0];
    const heading = opening.replace(/\s+/g, ' ').trim();
    const place = { start, end: start + opening.length, heading, size: code.replace(/\s/g, '').length };
    if (own) return [{ ...place, name: own.name, kind: 'function' }];
    if (/^(?:typedef|using|template)\b/.test(heading)) return [];
    const declared = /(\w+) ?\((?! ?\*)/.exec(heading.split('[', 1)[0])?.[1];
    if (declared !== undefined) return [{ ...place, name: declared, kind: 'prototype' }];
    const kind = heading.startsWith('extern ') ? 'extern' : 'variable';
    return variablesIn(code).map((name) => ({ ...place, name, kind }));
  });
}

/** The functions and variables that these files define. */
export function definedIn(sources: readonly Source[]): Set<string> {
  const definitions = sources
    .flatMap(namesIn)
    .filter(({ kind }) => kind === 'function' || kind === 'variable');
  return new Set(definitions.map(({ name }) => name));
}

export function wordsIn(sources: readonly Source[], word = /\w+/g): Set<string> {
  return new Set(sources.flatMap(({ masked }) => masked.match(word) ?? []));
}

/** The functions and variables that these files use, and leave to others to define. */
export function wantedBy(sources: readonly Source[]): Set<string> {
  const externs = sources.flatMap(namesIn).flatMap(({ kind, name }) => (kind === 'extern' ? name : []));
  const defined = definedIn(sources);
  const called = [...wordsIn(sources, /\b\w+(?=\s*\()/g)].filter((name) => !defined.has(name));
  const methods = wordsIn(sources, /(?<=\.|->|::)\w+(?=\s*\()/g);
  return new Set([...called, ...methods, ...externs]);
}

export function withoutClass(name: string): string {
  return name.replace(/.*::/, '');
}

/** As the student would write a name that the linker gave: `_ZN5Board4dropEi` is `Board::drop`. */
export function demangle(symbol: string): string {
  const match = /^_Z(N?)[KLTVI]*(\d.*)/.exec(symbol);
  if (!match) return /^_Z[a-z]{2}/.test(symbol) ? 'operator' : symbol;
  const names: string[] = [];
  for (let rest = match[2]; /^\d/.test(rest) && (names.length === 0 || match[1] === 'N');) {
    const length = parseInt(rest, 10);
    const from = String(length).length;
    names.push(rest.slice(from, from + length));
    rest = rest.slice(from + length);
    // A constructor has no name of its own.
    if (match[1] === 'N' && /^C[12]/.test(rest)) names.push(...names.slice(-1));
  }
  return names.join('::');
}

function variablesIn(declaration: string): string[] {
  let bare = declaration;
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    bare = bare.replace(BRACKETS, (text) => (text.startsWith('{') ? '@' : blank(text)));
  }
  return bare.split(/[,;]/).flatMap((part) => /\b[A-Za-z_]\w*$/.exec(part.split('=', 1)[0].trimEnd()) ?? []);
}
