import { invalid } from './errors';
import { nextSlice } from './slices';

export interface PageRequest {
  readonly limit: number;
  readonly cursor?: string;
}

export interface Page<T> {
  readonly items: T[];
  readonly next: string | null;
}

/** Rows in rising order of a number that is never 0. */
export interface Listing<T> {
  fetch(after: number, count: number): Promise<T[]>;
  placeOf(item: T): number;
  /** An item's rough size in bytes, where items can be large. */
  weigh?(item: T): number;
  /** The most items to fetch at one go, where the usual number would take too long. */
  readonly maxFetch?: number;
}

const PAGE_BYTES = 8 * 1024 * 1024;
const PAGE_LENGTH = 1_000;
const HEAVY_FETCH = 32;

/** A page of huge items ends early, so that no list can exhaust memory. */
export async function readPage<T>(
  { limit, cursor = '0' }: PageRequest,
  listing: Listing<T>,
): Promise<Page<T>> {
  if (!/^\d{1,15}$/.test(cursor)) throw invalid('cursor', 'must be the "next" of an earlier page');
  const items: T[] = [];
  let after = Number(cursor);
  let bytes = 0;
  const { maxFetch = listing.weigh ? HEAVY_FETCH : Infinity } = listing;
  for (;;) {
    const count = Math.min(limit + 1 - items.length, maxFetch);
    const fetched = await listing.fetch(after, count);
    for (const item of fetched) {
      if (items.length === limit || bytes > PAGE_BYTES) return { items, next: String(after) };
      items.push(item);
      bytes += listing.weigh?.(item) ?? 0;
      after = listing.placeOf(item);
    }
    if (fetched.length < count) return { items, next: null };
    await nextSlice();
  }
}

/** A page of a list that is already in memory. */
export function slicePage<T>(request: PageRequest, all: readonly T[]): Promise<Page<T>> {
  return readPage(request, {
    fetch: (after, count) =>
      Promise.resolve(
        all.slice(after, after + count).map((item, index) => ({ item, place: after + index + 1 })),
      ),
    placeOf: ({ place }) => place,
  }).then((page) => mapPage(page, ({ item }) => item));
}

export async function everyItem<T>(read: (request: PageRequest) => Promise<Page<T>>): Promise<T[]> {
  const pages = [await read({ limit: PAGE_LENGTH })];
  for (let { next } = pages[0]; next !== null; { next } = pages[pages.length - 1]) {
    pages.push(await read({ limit: PAGE_LENGTH, cursor: next }));
  }
  return pages.flatMap(({ items }) => items);
}

export function mapPage<T, U>({ items, next }: Page<T>, convert: (item: T) => U): Page<U> {
  return { items: items.map((item) => convert(item)), next };
}
