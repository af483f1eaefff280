import { joinLines } from '../../../../engine/grid';
import { findIncluded, nearness, type Project } from './project';
import type { Source } from './read-sources';

/** A file to compile, by its name in the build folder. */
export interface Unit {
  readonly name: string;
  readonly isC: boolean;
}

export interface Adapted {
  readonly files: ReadonlyMap<string, string>;
  /** The one with `main` is first. */
  readonly units: readonly Unit[];
}

const STAND_INS: readonly (readonly [RegExp, string])[] = [
  [/^conio\.h$/, '"gridref-conio.h"'],
  [
    /^(?:windows|win(?:con|base|user|def|nt)|synchapi|dos|io|direct|process|tchar|crtdbg|mmsystem|stdafx|pch|targetver)\.h$/,
    '"gridref-windows.h"',
  ],
];
const STANDARD_LIBRARY =
  `algorithm array cctype chrono cmath cstdint cstdio cstdlib cstring ctime fstream functional iomanip
  iostream limits map memory numeric optional queue random set sstream string string_view thread tuple unordered_map
  utility vector`.split(/\s+/);
const INCLUDE = /^[ \t]*(?:#[ \t]*include|(?:export[ \t]+)?import)[ \t]*(["<])([^">\n]+)[">][ \t]*;?/;
const MODULE = /^[ \t]*(export[ \t]+)?(module|import)\b[ \t]*([\w.]*)[ \t]*(:[ \t]*[\w.]+)?[ \t]*;/;
const WHOLE_PROGRAM = 'gridref-program.cpp';
const STD_MODULE = 'gridref-std.h';

/**
 * The files to compile in place of the student's. Every line keeps its number and its file's name. Compilers differ
 * widely over C++20 modules, so a module becomes a header, and a program that has modules becomes one unit.
 */
export function adaptSources({ main, units }: Project, sources: readonly Source[]): Adapted {
  const nameOf = (source: Source): string => `gridref-source-${sources.indexOf(source)}`;
  const files = new Map([[STD_MODULE, joinLines(STANDARD_LIBRARY.map((name) => `#include <${name}>`))]]);
  const modules = new Set<string>();
  const reached = new Set([main]);
  const adapt = (source: Source): void => {
    const include = (other: Source): string => {
      reached.add(other);
      return `#include "${nameOf(other)}"`;
    };
    const own = moduleOf(source);
    if (own) modules.add(own.name.split(':')[0]);
    const plain = withPlainDeclarations(source);
    const masked = plain.masked.split('\n');
    const lines = plain.text
      .split('\n')
      .map((line, at) => adaptLine(line, masked[at], source, sources, include));
    const guard = own ? ['#pragma once'] : [];
    files.set(nameOf(source), joinLines([...guard, `#line 1 ${JSON.stringify(source.path)}`, ...lines]));
  };

  const bodies: Source[] = [];
  for (const source of reached) {
    adapt(source);
    // What implements a module that the program imports is part of the program.
    const more = units.filter((unit) => !reached.has(unit) && implementsOneOf(unit, modules));
    for (const unit of more.filter((one) =>
      more.every((other) => nearness(other, main) <= nearness(one, main)),
    )) {
      reached.add(unit);
      bodies.push(unit);
    }
  }
  const usesModules = modules.size > 0;
  const inProgram = new Set(reached);
  for (const unit of units) if (!moduleOf(unit)) reached.add(unit);
  for (const source of reached) if (!inProgram.has(source)) adapt(source);

  files.set(WHOLE_PROGRAM, joinLines([...bodies, main].map((source) => `#include "${nameOf(source)}"`)));
  const others = units.filter((unit) => !moduleOf(unit) && !inProgram.has(unit));
  return {
    files,
    units: [
      { name: WHOLE_PROGRAM, isC: main.kind === 'c' && !usesModules },
      ...others.map((unit) => ({ name: nameOf(unit), isC: unit.kind === 'c' })),
    ],
  };
}

function moduleOf({ masked }: Source): { name: string; isInterface: boolean } | undefined {
  const match = /^[ \t]*(export[ \t]+)?module[ \t]+([\w.]+(?:[ \t]*:[ \t]*[\w.]+)?)[ \t]*;/m.exec(masked);
  return match
    ? { name: match[2].replace(/\s/g, ''), isInterface: Boolean(match[1]) || match[2].includes(':') }
    : undefined;
}

function implementsOneOf(source: Source, modules: ReadonlySet<string>): boolean {
  const own = moduleOf(source);
  return (
    own !== undefined && modules.has(own.name.split(':')[0]) && !(own.isInterface && !own.name.includes(':'))
  );
}

function adaptLine(
  line: string,
  masked: string,
  source: Source,
  sources: readonly Source[],
  include: (other: Source) => string,
): string {
  const header = /^[ \t]*(?:#|import|export)/.test(masked) ? INCLUDE.exec(line) : null;
  if (header) {
    const [whole, quote, name] = header;
    const own = findIncluded(name, source, sources);
    // <string.h> is the library's, even beside a String.h of the student's.
    const isOwn = own && (quote === '"' || !/^(?:string|time|math|std\w+|ctype|limits)\.h$/i.test(name));
    return (isOwn ? include(own) : `#include ${libraryHeader(name, quote)}`) + line.slice(whole.length);
  }

  const statement = MODULE.exec(masked);
  if (statement) {
    const [whole, , word, name, partition = ''] = statement;
    const own = moduleOf(source);
    const rest = line.slice(whole.length);
    if (word === 'module' && (name === '' || own?.isInterface)) return rest;
    if (/^std(?:\.|$)/.test(name)) return `#include "${STD_MODULE}"${rest}`;
    const wanted = (name || (own?.name.split(':')[0] ?? '')) + partition.replace(/\s/g, '');
    const found = sources
      .filter((other) => moduleOf(other)?.isInterface && moduleOf(other)?.name === wanted)
      .sort((a, b) => nearness(b, source) - nearness(a, source));
    return found.length > 0 ? include(found[0]) + rest : `#error no file exports the module ${wanted}`;
  }

  return line;
}

/** Drops `export` from declarations, and gives Visual C's `void main` the type that others insist on. */
function withPlainDeclarations(source: Source): Source {
  const isModule = moduleOf(source) !== undefined;
  let { text, masked } = source;
  const words = /\bexport\b(?![ \t]+(?:module|import)\b)(?=(\s*\{)?)|\bvoid(?=\s+main\s*\()/g;
  for (const match of [...masked.matchAll(words)].reverse()) {
    const { 0: word, index } = match;
    if (word === 'export' && !isModule) continue;
    const exported = match.at(1) === undefined ? '' : 'extern "C++"';
    const splice = (code: string): string =>
      code.slice(0, index) + (word === 'void' ? 'int' : exported) + code.slice(index + word.length);
    [text, masked] = [splice(text), splice(masked)];
  }
  return { ...source, text, masked };
}

/** Windows finds <Stdio.h> too. A name that leads elsewhere on this machine is not followed. */
function libraryHeader(name: string, quote: string): string {
  const plain = name.trim().toLowerCase().replaceAll('\\', '/');
  const standIn = STAND_INS.find(([pattern]) => pattern.test(plain))?.[1];
  if (standIn !== undefined) return standIn;
  const within = /^\/|\.\./.test(plain) ? plain.replace(/.*\//, '') : plain;
  return quote === '"' ? `"${within}"` : `<${within}>`;
}
