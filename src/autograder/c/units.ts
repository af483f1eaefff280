import { joinLines } from '../../engine/grid';
import type { Project } from './find';
import { nearness, rankBy } from './names';
import { buildName, type Edit, type Include, rewriteSource, type Source } from './source';

/** A translation unit, by its name in the build folder. */
export interface Unit {
  readonly name: string;
  readonly isC: boolean;
}

/** What to compile in place of the student's files. */
export interface Units {
  readonly files: ReadonlyMap<string, string>;
  /** The one with `main` is first. */
  readonly units: readonly Unit[];
}

const WINDOWS_HEADER =
  /^(?:windows|win(?:con|base|user|def|nt)|synchapi|dos|io|direct|process|tchar|crtdbg|mmsystem|stdafx|pch|targetver)\.h$/;
/** A name in gridref-visual-c.h. The second group is set where the student defines it. */
const VISUAL_C =
  /\b((?:[sf]?(?:scanf|printf)|fopen|gets|strcpy|strcat)_s|_?stricmp|_sleep|_countof)\b(\s*\([^()]*\)\s*\{)?/g;
const STANDARD_LIBRARY =
  `algorithm array cctype chrono cmath cstdint cstdio cstdlib cstring ctime fstream functional iomanip
  iostream limits map memory numeric optional queue random set sstream string string_view thread tuple unordered_map
  utility vector`.split(/\s+/);
const MODULE = /^[ \t]*(export[ \t]+)?(module|import)\b[ \t]*([\w.]*)[ \t]*(:[ \t]*[\w.]+)?[ \t]*;/gm;
const WHOLE_PROGRAM = 'gridref-program.cpp';
const STD_MODULE = 'gridref-std.h';

/**
 * Rewrites a project so that any compiler takes it. Compilers differ widely over C++20 modules, so a module becomes a
 * header, and a program that has modules becomes one unit. `standIns` are headers to use in place of a library's.
 */
export function unitsOf(
  { sources, main, units }: Pick<Project, 'sources' | 'main' | 'units'>,
  standIns: ReadonlyMap<string, string>,
): Units {
  const nameOf = (source: Source): string => buildName(sources.indexOf(source));
  const files = new Map([[STD_MODULE, joinLines(STANDARD_LIBRARY.map((name) => `#include <${name}>`))]]);
  const visualC = visualCPrelude(sources);
  const modules = new Set<string>();
  const reached = new Set([main]);
  const include = (source: Source): string => {
    reached.add(source);
    return `#include "${nameOf(source)}"`;
  };
  const rewrite = (source: Source): void => {
    const own = moduleOf(source);
    if (own) modules.add(own.name.split(':')[0]);
    for (const index of source.ownHeaders.values()) reached.add(sources[index]);
    const text = rewriteSource(source, (header) => libraryHeader(header, standIns), {
      prelude: [...(own ? ['#pragma once'] : []), ...visualC],
      edits: [...moduleEdits(source, sources, include), ...declarationEdits(source)],
    });
    files.set(nameOf(source), text);
  };

  const bodies: Source[] = [];
  for (const source of reached) {
    rewrite(source);
    // What implements a module that the program imports is part of the program.
    const more = units.filter((unit) => !reached.has(unit) && implementsOneOf(unit, modules));
    for (const unit of more.filter((one) =>
      more.every((other) => nearness(other.path, main.path) <= nearness(one.path, main.path)),
    )) {
      reached.add(unit);
      bodies.push(unit);
    }
  }
  const usesModules = modules.size > 0;
  const inProgram = new Set(reached);
  for (const unit of units) if (!moduleOf(unit)) reached.add(unit);
  for (const source of reached) if (!inProgram.has(source)) rewrite(source);

  files.set(WHOLE_PROGRAM, joinLines([...bodies, main].map(include)));
  const others = units.filter((unit) => !moduleOf(unit) && !inProgram.has(unit));
  return {
    files,
    units: [
      { name: WHOLE_PROGRAM, isC: main.kind === 'c' && !usesModules },
      ...others.map((unit) => ({ name: nameOf(unit), isC: unit.kind === 'c' })),
    ],
  };
}

/** Every file gets it or none does, so that it comes before any macro of the student's. */
function visualCPrelude(sources: readonly Source[]): string[] {
  const uses = sources.flatMap(({ masked }) => [...masked.matchAll(VISUAL_C)]);
  const own = new Set(uses.filter((use) => use.at(2) !== undefined).map(([, name]) => name));
  if (uses.every(([, name]) => own.has(name))) return [];
  return ['#include "gridref-visual-c.h"', ...Array.from(own, (name) => `#undef ${name}`)];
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

/** Turns each `import` of a module, and the `module` line of an implementation, into an include. */
function moduleEdits(source: Source, sources: readonly Source[], include: (other: Source) => string): Edit[] {
  const own = moduleOf(source);
  const replacement = ([, , word, name, partition = '']: readonly string[]): string => {
    if (word === 'module' && (name === '' || own?.isInterface)) return '';
    if (/^std(?:\.|$)/.test(name)) return `#include "${STD_MODULE}"`;
    const wanted = (name || (own?.name.split(':')[0] ?? '')) + partition.replace(/\s/g, '');
    const exporters = sources.filter(
      (other) => moduleOf(other)?.isInterface && moduleOf(other)?.name === wanted,
    );
    const nearest = rankBy(exporters, (other) => [nearness(other.path, source.path)]).at(0);
    return nearest ? include(nearest) : `#error no file exports the module ${wanted}`;
  };
  return Array.from(source.masked.matchAll(MODULE), (match) => editOf(match, replacement(match)));
}

/** Drops `export` from declarations, and gives Visual C's `void main` the type that others insist on. */
function declarationEdits(source: Source): Edit[] {
  const exports = moduleOf(source)
    ? source.masked.matchAll(/\bexport\b(?![ \t]+(?:module|import)\b)(?=(\s*\{)?)/g)
    : [];
  return [
    ...Array.from(exports, (match) => editOf(match, match.at(1) === undefined ? '' : 'extern "C++"')),
    ...Array.from(source.masked.matchAll(/\bvoid(?=\s+main\s*\()/g), (match) => editOf(match, 'int')),
  ];
}

function editOf({ 0: old, index }: RegExpExecArray, text: string): Edit {
  return { start: index, end: index + old.length, text };
}

/** Windows finds <Stdio.h> too. A name that leads elsewhere on this machine is not followed. */
function libraryHeader({ name, isQuoted }: Include, standIns: ReadonlyMap<string, string>): string {
  const plain = name.trim().toLowerCase();
  const standIn = WINDOWS_HEADER.test(plain) ? 'gridref-windows.h' : standIns.get(plain);
  if (standIn !== undefined) return `"${standIn}"`;
  const within = /^\/|\.\./.test(plain) ? plain.replace(/.*\//, '') : plain;
  return isQuoted ? `"${within}"` : `<${within}>`;
}
