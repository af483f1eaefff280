import { setImmediate as nextTurn } from 'node:timers/promises';
import { fromJson } from './db/json';

/** Few enough rows that reading, writing or encoding them takes a few milliseconds. */
export const SLICE = 500;

/** Works through a long list, and lets other requests be answered between two slices of it. */
export async function mapSlices<T, U>(
  items: readonly T[],
  work: (slice: T[]) => U | Promise<U>,
  size = SLICE,
): Promise<U[]> {
  const results: U[] = [];
  for (let from = 0; from < items.length; from += size) {
    if (from > 0) await nextTurn();
    results.push(await work(items.slice(from, from + size)));
  }
  return results;
}

/** A long list as the JSON of its slices, which passes between threads without stalling either. */
export interface PackedList<T> {
  readonly slices: readonly string[];
  /** Never set: it only carries the items' type. */
  readonly type?: T;
}

export async function pack<T>(items: readonly T[]): Promise<PackedList<T>> {
  return { slices: await mapSlices(items, (slice) => JSON.stringify(slice)) };
}

export async function unpack<T>({ slices }: PackedList<T>): Promise<T[]> {
  return (await mapSlices(slices, ([slice]) => fromJson<T[]>(slice), 1)).flat();
}
