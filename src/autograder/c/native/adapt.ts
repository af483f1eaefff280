// The changes that let a driver and a hand-in, which were written apart, be linked into one program.
import { blank, type Edit, OWN_PREFIX, type Source, withEdits, withIncluded } from '../source';
import { definedIn, namesIn } from './names';
import { hasMain, type Plan } from './plan';

/** The sources to compile, with every line in its place. The hand-in keeps the names in `hidden` to itself. */
export function adaptSources(plan: Plan, hidden: ReadonlySet<string>): Source[] {
  const { sources, driverFrom } = plan;
  if (driverFrom === undefined) return sources.map((source) => withEdits(source, renamings(source, hidden)));

  const units = plan.units.map((index) => sources[index]);
  const driver = sources[driverFrom];
  const inDriver = withIncluded(driver, sources);
  const own = new Set([
    ...units.flatMap((unit) => withIncluded(unit, sources)),
    ...inDriver.filter((file) => sources.indexOf(file) < driverFrom),
  ]);
  const clashes = clashesOf(sources.slice(driverFrom), definedIn([...own]));
  const needsCLinkage = driver.kind === 'c' && units.some(({ kind }) => kind === 'c++');
  return sources.map((source, index) => {
    if (index >= driverFrom) return withEdits(source, driverEdits(source, clashes, driver));
    if (!own.has(source)) return source;
    // Each of several programs has its own main, and may have its own helpers of the same names.
    const others = definedIn(hasMain(source) ? units.filter((unit) => unit !== source) : []);
    const repeated = [...definedIn([source])].filter((name) => others.has(name) && !plan.wanted.has(name));
    return withEdits(source, [
      ...renamings(source, hidden),
      ...renamings(
        source,
        new Set(['main', ...repeated]),
        OWN_PREFIX.repeat(2 + Math.max(0, units.indexOf(source))),
      ),
      ...linkageEdits(source, plan.wanted, { needsCLinkage, isInDriver: inDriver.includes(source) }),
    ]);
  });
}

/** What both define, unless it is a variable that the course declares for both to share. */
function clashesOf(driverFiles: readonly Source[], own: ReadonlySet<string>): Set<string> {
  const shared = driverFiles.flatMap(namesIn).flatMap(({ kind, name }) => (kind === 'extern' ? name : []));
  const definitions = driverFiles.flatMap((file) =>
    namesIn(file).filter(
      ({ kind }) => kind === 'function' || (kind === 'variable' && file.kind !== 'header'),
    ),
  );
  return new Set(
    definitions
      .map(({ name }) => name)
      .filter((name) => name !== 'main' && own.has(name) && !shared.includes(name)),
  );
}

/** A macro renames C's struct members alike in every header. In C++ it would rename the library's methods too. */
function driverEdits(file: Source, clashes: ReadonlySet<string>, driver: Source): Edit[] {
  if (driver.kind === 'c++') {
    return renamings(file, clashes).filter(
      ({ start }) => !/(?:\.|->|\w::)$/.test(file.masked.slice(Math.max(0, start - 3), start)),
    );
  }
  const macros = Array.from(clashes, (name) => `#define ${name} ${OWN_PREFIX}${name}\n`).join('');
  return file.path === driver.path && macros !== '' ? [{ start: 0, end: 0, text: `${macros}#line 1\n` }] : [];
}

function renamings({ masked }: Source, names: ReadonlySet<string>, text = OWN_PREFIX): Edit[] {
  // A name in an #include is a file's.
  const words = [...masked.matchAll(/^[ \t]*#[ \t]*include.*|\w+/gm)];
  return words.filter(([word]) => names.has(word)).map(({ index }) => ({ start: index, end: index, text }));
}

/** Lets the driver reach what the student has made static or inline, or has written in C++ for a driver in C. */
function linkageEdits(
  source: Source,
  wanted: ReadonlySet<string>,
  { needsCLinkage, isInDriver }: { readonly needsCLinkage: boolean; readonly isInDriver: boolean },
): Edit[] {
  const declarations = new Map(
    namesIn(source)
      .filter(({ name }) => wanted.has(name))
      .map((named) => [named.start, named]),
  );
  const blanked = (start: number, end: number, words: RegExp): Edit[] =>
    Array.from(source.masked.slice(start, end).matchAll(words), ({ 0: word, index }) => ({
      start: start + index,
      end: start + index + word.length,
      text: blank(word),
    }));
  return [
    ...[...declarations.values()].flatMap(({ start, end, kind, heading }) => {
      const isLocal = /\b(?:static|inline)\b/.test(heading);
      if (isInDriver && isLocal) return [];
      const isFunction = kind === 'function' || kind === 'prototype';
      const linkage = needsCLinkage && isFunction && !heading.startsWith('extern "');
      return [
        ...(linkage ? [{ start, end: start, text: 'GRIDREF_C_LINKAGE ' }] : []),
        ...blanked(start, end, linkage ? /\b(?:static|inline|extern)\b/g : /\b(?:static|inline)\b/g),
      ];
    }),
    // In C, a function that is only inline has no code of its own.
    ...(source.kind === 'c' ? blanked(0, source.masked.length, /\binline\b/g) : []),
  ];
}
