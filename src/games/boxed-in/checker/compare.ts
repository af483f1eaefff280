import type { TestCase } from './test-case';
import type { FunctionOutput } from './types';

type Field = keyof FunctionOutput;

const FIELDS: readonly Field[] = ['text', 'layout', 'person', 'allMoves', 'gameOver'];

/** Drops what never costs marks: spaces and carriage returns at line ends, and white space in a layout. */
export function normalise({ text, layout, ...rest }: FunctionOutput): FunctionOutput {
  return { ...rest, text: text?.split('\n').map(trimLine).join('\n'), layout: layout?.replace(/\s+/g, '') };
}

function trimLine(line: string): string {
  let end = line.length;
  while (end > 0 && ' \r'.includes(line[end - 1])) end--;
  return line.slice(0, end);
}

/** The fields in which a tidied answer differs from the right one. */
export function wrongFields({ expected }: TestCase, actual: FunctionOutput): Field[] {
  return FIELDS.filter((field) => {
    if (expected[field] === undefined) return false;
    if (field !== 'person') return actual[field] !== expected[field];
    return actual.person?.row !== expected.person?.row || actual.person?.col !== expected.person?.col;
  });
}

/** The first place at which two sequences differ, or -1. */
export function firstDifference<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) if (a[index] !== b[index]) return index;
  return -1;
}
