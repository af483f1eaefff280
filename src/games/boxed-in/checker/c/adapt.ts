import { joinLines } from '../../../../engine/grid';
import { CourseFunction } from '../types';
import { type Outline, outlineOf } from './outline';
import type { Include, SourceFile } from './read-source';

export const PROTOTYPES: Readonly<Record<CourseFunction, string>> = {
  [CourseFunction.MakeBox]: 'void MakeBox(char *design, int width, int height)',
  [CourseFunction.PrintRoom]: 'void PrintRoom(int room[ROWS][COLS])',
  [CourseFunction.InitialiseRoom]: 'void InitialiseRoom(int room[ROWS][COLS], char *layout)',
  [CourseFunction.LocatePerson]: 'void LocatePerson(int room[ROWS][COLS], int *row, int *col)',
  [CourseFunction.MakeMove]: 'void MakeMove(int room[ROWS][COLS], char move, char *allMoves)',
  [CourseFunction.CheckGameOver]: 'int CheckGameOver(int room[ROWS][COLS])',
  [CourseFunction.UndoMove]: 'void UndoMove(int room[ROWS][COLS], char *allMoves)',
};

/** Put before a student's name to move it out of the way. Messages drop it again. */
export const OWN_PREFIX = 'gridref_own_';

const SIZES = ['ROWS', 'COLS'];
const CELLS = ['SPACE', 'WALL', 'TARGET', 'BOX', 'BOX_ON_TARGET', 'PERSON', 'PERSON_ON_TARGET'];
/** What the stand-in for windows.h defines, and a student might define too. */
export const WINDOWS_NAMES = ['HANDLE', 'BOOL', 'WORD', 'DWORD', 'Sleep'];
const WINDOWS_HEADER = /^(conio|io|direct|process|tchar|crtdbg|dos|intrin|sal|(corecrt|vcruntime)\w*)\.h$/i;
/** A C file that was saved as C++ may name the C library's headers as C++ does. */
const CPP_NAME = /^c(assert|ctype|limits|math|std[a-z]{2,4}|string|time)$/;
const ABSENT_HEADER = 'gridref-absent.h';
/** How far back to look for the words that lead up to a name. */
const LOOK_BACK = 200;

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function sourceName(index: number): string {
  return `gridref-source-${index}.c`;
}

/** The files to compile in place of the student's, by name. Every line keeps its number. */
export function adaptSources(sources: readonly SourceFile[]): Map<string, string> {
  // Headers first, as the compiler meets them.
  const outline = outlineOf(joinLines([...sources.slice(1), sources[0]].map(({ masked }) => masked)));
  const files = sources.map((source, index): [string, string] => [
    sourceName(index),
    joinLines([
      ...(index === 0 ? prelude(outline) : []),
      `#line 1 ${JSON.stringify(source.name)}`,
      applyEdits(source.text, [...redirections(source), ...renamings(source, outline)]),
    ]),
  ]);
  return new Map([...files, [ABSENT_HEADER, '']]);
}

function prelude({ declaredFirst }: Outline): string[] {
  const needed = Object.entries(PROTOTYPES).filter(([name]) => !declaredFirst.has(name));
  return ['#include "gridref-course.h"', ...needed.map(([, prototype]) => `${prototype};`)];
}

function redirections({ includes }: SourceFile): Edit[] {
  return includes.map((include) => ({ ...include, text: headerFor(include) }));
}

function headerFor({ name, file, isQuoted }: Include): string {
  if (file !== undefined) return `"${sourceName(file)}"`;
  const isElsewhere = /^\/|\.\./.test(name);
  const isStandard =
    /^(assert|errno|float|inttypes|limits|locale|signal|std[a-z]{2,4}|time|unistd)\.h$/i.test(name);
  const isAbsent = isElsewhere || WINDOWS_HEADER.test(name) || (isQuoted && !isStandard);
  if (name.toLowerCase() === 'windows.h') return '"gridref-windows.h"';
  if (isAbsent) return `"${ABSENT_HEADER}"`;
  // Windows finds <Stdio.h> too.
  return `<${name.toLowerCase().replace(CPP_NAME, '$1.h')}>`;
}

function renamings({ masked, includes }: SourceFile, outline: Outline): Edit[] {
  return [...masked.matchAll(/\b[A-Za-z_]\w*/g)]
    .filter(({ 0: name, index }) => {
      const before = (): string => masked.slice(Math.max(0, index - LOOK_BACK), index);
      const after = (): string => masked.slice(index + name.length, index + name.length + LOOK_BACK);
      const isInTheWay =
        isOwnName(name, outline) || (isConstant(name) && setsConstant(name, before(), after(), outline));
      return isInTheWay && !includes.some(({ start, end }) => start <= index && index < end);
    })
    .map(({ index }) => ({ start: index, end: index, text: OWN_PREFIX }));
}

function isConstant(name: string): boolean {
  return SIZES.includes(name) || CELLS.includes(name);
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

function applyEdits(text: string, edits: readonly Edit[]): string {
  let done = 0;
  let edited = '';
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    edited += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return edited + text.slice(done);
}
