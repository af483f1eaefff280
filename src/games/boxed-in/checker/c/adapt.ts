import { signaturesIn } from '../../../../autograder/c/signatures';
import {
  buildName,
  type Edit,
  type Include,
  OWN_PREFIX,
  rewriteSource,
  type Source,
  withoutDirectives,
} from '../../../../autograder/c/source';
import { joinLines } from '../../../../engine/grid';
import { CourseFunction } from '../types';

export const PROTOTYPES: Readonly<Record<CourseFunction, string>> = {
  [CourseFunction.MakeBox]: 'void MakeBox(char *design, int width, int height)',
  [CourseFunction.PrintRoom]: 'void PrintRoom(int room[ROWS][COLS])',
  [CourseFunction.InitialiseRoom]: 'void InitialiseRoom(int room[ROWS][COLS], char *layout)',
  [CourseFunction.LocatePerson]: 'void LocatePerson(int room[ROWS][COLS], int *row, int *col)',
  [CourseFunction.MakeMove]: 'void MakeMove(int room[ROWS][COLS], char move, char *allMoves)',
  [CourseFunction.CheckGameOver]: 'int CheckGameOver(int room[ROWS][COLS])',
  [CourseFunction.UndoMove]: 'void UndoMove(int room[ROWS][COLS], char *allMoves)',
};

const SIZES = ['ROWS', 'COLS'];
const CELLS = ['SPACE', 'WALL', 'TARGET', 'BOX', 'BOX_ON_TARGET', 'PERSON', 'PERSON_ON_TARGET'];
/** What the stand-in for windows.h defines, and a student might define too. */
export const WINDOWS_NAMES = ['HANDLE', 'BOOL', 'WORD', 'DWORD', 'Sleep'];
const STANDARD_HEADER = /^(assert|errno|float|inttypes|limits|locale|signal|std[a-z]{2,4}|time|unistd)\.h$/i;
/** Headers for a console or for Visual C, which are left out. */
const UNNEEDED_HEADER =
  /^(conio|n?curses|io|direct|process|tchar|crtdbg|dos|intrin|sal|stdafx|(corecrt|vcruntime)\w*)\.h$/i;
/** A C file that was saved as C++ may name the C library's headers as C++ does. */
const CPP_NAME = /^c(assert|ctype|limits|math|std[a-z]{2,4}|string|time)$/;
/** What comes before a function's name, if that needs none of the student's own types. */
const PLAIN_RETURN = /^(?:static )?(?:void|int|char)(?= \w+ ?\()/;
const ABSENT_HEADER = 'gridref-absent.h';
/** How far back to look for the words that lead up to a name. */
const LOOK_BACK = 200;

/** The files to compile in place of the student's, by name. */
export function adaptSources(sources: readonly Source[]): Map<string, string> {
  // Headers first, as the compiler meets them.
  const outline = outlineOf(joinLines([...sources.slice(1), sources[0]].map(({ masked }) => masked)));
  const files = sources.map((source, index): [string, string] => [
    buildName(index),
    rewriteSource(source, libraryHeader, {
      prelude: index === 0 ? prelude(sources, outline) : [],
      edits: renamings(source, outline),
    }),
  ]);
  return new Map([...files, [ABSENT_HEADER, '']]);
}

/**
 * A prototype must not clash with the student's definition. So it has their return type, and a function with
 * another signature gets none.
 */
function prelude(sources: readonly Source[], { declaredFirst }: Outline): string[] {
  const signatures = signaturesIn(sources, PROTOTYPES);
  const prototypes = Object.entries(PROTOTYPES).flatMap(([name, expected]) => {
    const { fits = true, found = expected } = signatures.find((one) => one.name === name) ?? {};
    if (declaredFirst.has(name) || !fits) return [];
    return `${expected.replace(PLAIN_RETURN, (usual) => PLAIN_RETURN.exec(found)?.[0] ?? usual)};`;
  });
  return ['#include "gridref-course.h"', ...prototypes];
}

/**
 * Includes that are not looked for in other folders. A student's copy of a system's header would not compile here,
 * and a .c file elsewhere is some other program.
 */
export function isExactInclude({ name }: Include): boolean {
  return (
    STANDARD_HEADER.test(name) ||
    UNNEEDED_HEADER.test(name) ||
    /^(windows|string|math|ctype)\.h$|\.c$/i.test(name)
  );
}

function libraryHeader({ name, isQuoted }: Include): string {
  const isElsewhere = /^\/|\.\./.test(name);
  const isAbsent = isElsewhere || UNNEEDED_HEADER.test(name) || (isQuoted && !STANDARD_HEADER.test(name));
  if (name.toLowerCase() === 'windows.h') return '"gridref-windows.h"';
  if (isAbsent) return `"${ABSENT_HEADER}"`;
  // Windows finds <Stdio.h> too.
  return `<${name.toLowerCase().replace(CPP_NAME, '$1.h')}>`;
}

/** Renames the student's `main`, and whatever else of theirs would clash with the library or the brief. */
function renamings({ masked }: Source, outline: Outline): Edit[] {
  return [...masked.matchAll(/\b[A-Za-z_]\w*/g)]
    .filter(({ 0: name, index }) => {
      const before = (): string => masked.slice(Math.max(0, index - LOOK_BACK), index);
      const after = (): string => masked.slice(index + name.length, index + name.length + LOOK_BACK);
      return (
        isOwnName(name, outline) ||
        ([...SIZES, ...CELLS].includes(name) && setsConstant(name, before(), after(), outline))
      );
    })
    .map(({ index }) => ({ start: index, end: index, text: OWN_PREFIX }));
}

/** Whether a name is the student's own wherever it stands, although the library or the brief has it too. */
function isOwnName(name: string, { defined, variables }: Outline): boolean {
  if (name === 'main') return true;
  if ([...CELLS, 'true', 'false', 'TRUE', 'FALSE'].includes(name)) return variables.has(name);
  // No function or variable of the C library has a capital in its name.
  return defined.has(name) && (!/[A-Z]/.test(name) || WINDOWS_NAMES.includes(name));
}

/** Whether this mention would set ROWS or COLS, or asks about a macro that the student means to define. */
function setsConstant(name: string, before: string, after: string, { macros, variables }: Outline): boolean {
  const lead = before.replaceAll('\\\n', ' ');
  if (/(#\s*ifn?def\s|\bdefined[\s(])[\s(]*$/.test(lead)) return macros.has(name);
  if (!SIZES.includes(name)) return false;
  if (/#\s*(define|undef)\s+$/.test(lead)) return true;
  return (
    variables.has(name) && (/^\s*=(?!=)/.test(after) || /\b(int|short|long|unsigned|size_t)\s+$/.test(lead))
  );
}

/** The names that a C file brings in. It is read by its brackets alone, which is enough for the exercise. */
interface Outline {
  /** Functions, variables and types that it defines outside any function. */
  readonly defined: ReadonlySet<string>;
  /** Enumerators, and variables in any scope. None of them can be a macro. */
  readonly variables: ReadonlySet<string>;
  readonly macros: ReadonlySet<string>;
  /** Names that first appear outside any function, and so need no prototype from the harness. */
  readonly declaredFirst: ReadonlySet<string>;
}

const MACRO_NAME = /^[ \t]*#(?:[ \t]|\\\n)*define(?:[ \t]|\\\n)+(\w+)/gm;
const NAME = /^_?[A-Za-z]\w*$/;
const INTEGER_TYPES = new Set(['int', 'char', 'short', 'long', 'unsigned', 'size_t']);
/** After a stray brace, statements stand outside any function and would pass for declarations. */
const KEYWORDS = new Set(
  'if else for while do switch case default return break continue goto sizeof struct union enum void int char'.split(
    ' ',
  ),
);

/** Outlines a file. `masked` is its source without comments and literals. */
function outlineOf(masked: string): Outline {
  const tokens = withoutDirectives(masked).match(/\w+|[=!<>]=|\S/g) ?? [];
  const outer = outerPlaces(tokens);
  const firstPlaces = new Map(tokens.map((token, place) => [token, place] as const).reverse());
  return {
    defined: new Set(definedNames(outer.map((place) => tokens[place]))),
    variables: new Set([...enumerators(tokens), ...tokens.filter((_, place) => isDeclared(tokens, place))]),
    macros: new Set(Array.from(masked.matchAll(MACRO_NAME), ([, name]) => name)),
    declaredFirst: new Set(
      outer.filter((place) => firstPlaces.get(tokens[place]) === place).map((place) => tokens[place]),
    ),
  };
}

/** As `b` is in `int b`, `Cell b = 1` and `int a = 0, b = 1`. */
function isDeclared(tokens: readonly string[], place: number): boolean {
  const before = tokens[place - 1] ?? '';
  return INTEGER_TYPES.has(before) || (tokens[place + 1] === '=' && (before === ',' || NAME.test(before)));
}

/** The places of the tokens outside all brackets. An opening bracket stands for all that it encloses. */
function outerPlaces(tokens: readonly string[]): number[] {
  const places: number[] = [];
  let depth = 0;
  tokens.forEach((token, place) => {
    if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    else if (depth === 0) places.push(place);
    if ('([{'.includes(token)) depth++;
  });
  return places;
}

function definedNames(outer: readonly string[]): string[] {
  let isExtern = false;
  let isInValue = false;
  return outer.filter((token, place) => {
    const [next, afterNext] = [outer[place + 1], outer[place + 2]];
    if (token === 'extern' || token === ';' || token === '{') isExtern = token === 'extern';
    if ('=,;'.includes(token)) isInValue = token === '=';
    if (!NAME.test(token) || KEYWORDS.has(token) || isInValue) return false;
    return next === '(' ? afterNext === '{' : !isExtern && '=,;['.includes(next);
  });
}

function enumerators(tokens: readonly string[]): string[] {
  let isInEnum = false;
  return tokens.filter((token, place) => {
    if (token === '{') isInEnum = tokens[place - 1] === 'enum' || tokens[place - 2] === 'enum';
    if (token === '}') isInEnum = false;
    return isInEnum && '{,'.includes(tokens[place - 1]) && NAME.test(token);
  });
}
