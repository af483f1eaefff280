import { fromJson } from './db/database';
import { nextSlice } from './fairness/scheduler';

/** Few enough rows that reading, writing or encoding them takes a few milliseconds. */
export const SLICE = 500;
const SLICE_MS = 4;
const PACKED_BYTES = 500_000;

export { nextSlice };

class TimeSlice {
  private startedAt = performance.now();

  get isUp(): boolean {
    return performance.now() - this.startedAt > SLICE_MS;
  }

  async next(): Promise<void> {
    await nextSlice();
    this.startedAt = performance.now();
  }
}

/** Runs pure work to its end. It yields wherever it could pause, and pauses there once a slice's time is up. */
export async function inSlices<T>(work: Iterator<unknown, T>): Promise<T> {
  for (const slice = new TimeSlice(); ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (slice.isUp) await slice.next();
  }
}

/** Works through a long list, and lets other requests be answered between two slices of it. */
export async function mapSlices<T, U>(
  items: readonly T[],
  work: (slice: T[]) => U | Promise<U>,
  size = SLICE,
): Promise<U[]> {
  const results: U[] = [];
  for (let from = 0; from < items.length; from += size) {
    if (from > 0) await nextSlice();
    results.push(await work(items.slice(from, from + size)));
  }
  return results;
}

/** As `mapSlices`, for items of any size. A slice weighs at most `maxWeight`, unless it is one item. */
export function mapSlicesByWeight<T, U>(
  items: readonly T[],
  weigh: (item: T) => number,
  maxWeight: number,
  work: (slice: T[]) => U | Promise<U>,
): Promise<U[]> {
  const slices: T[][] = [];
  let weight = Infinity;
  for (const item of items) {
    weight += weigh(item);
    if (weight > maxWeight) {
      slices.push([]);
      weight = weigh(item);
    }
    slices[slices.length - 1].push(item);
  }
  return mapSlices(slices, ([slice]) => work(slice), 1);
}

/** Converts items one by one, where their cost is not known beforehand. A slice ends when its time is up. */
export async function mapEach<T, U>(items: readonly T[], convert: (item: T) => U | Promise<U>): Promise<U[]> {
  const results: U[] = [];
  const slice = new TimeSlice();
  for (const item of items) {
    if (slice.isUp) await slice.next();
    const result = convert(item);
    results.push(result instanceof Promise ? await result : result);
  }
  return results;
}

/** Reads a long list to its end. `read` gives up to `count` items from after `last`, or from the start. */
export async function readSlices<T>(
  read: (last: T | undefined, count: number) => Promise<T[]>,
): Promise<T[]> {
  const items = await read(undefined, SLICE);
  for (let slice = items; slice.length === SLICE; items.push(...slice)) {
    await nextSlice();
    slice = await read(items.at(-1), SLICE);
  }
  return items;
}

/** A long list as the JSON of its slices, in shared memory, so that it passes between threads without being copied. */
export interface PackedList<T> {
  readonly slices: readonly Uint8Array[];
  /** Never set: it only carries the items' type. */
  readonly type?: T;
}

/** `weigh` gives an item's rough size in bytes, where items can be large. */
export async function pack<T>(
  items: readonly T[],
  weigh: (item: T) => number = () => 0,
): Promise<PackedList<T>> {
  const weightOf = (item: T): number => Math.max(weigh(item), PACKED_BYTES / SLICE);
  const slices = await mapSlicesByWeight(items, weightOf, PACKED_BYTES, (slice) => {
    const json = JSON.stringify(slice);
    const bytes = Buffer.from(new SharedArrayBuffer(Buffer.byteLength(json)));
    bytes.write(json);
    return bytes;
  });
  return { slices };
}

export async function unpack<T>({ slices }: PackedList<T>): Promise<T[]> {
  const items: T[] = [];
  await mapEach(slices, ({ buffer, byteOffset, length }) =>
    items.push(...fromJson<T[]>(Buffer.from(buffer, byteOffset, length).toString())),
  );
  return items;
}
