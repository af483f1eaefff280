import { get, path, withQuery } from '../../api/client.js';
import type { Level, Paged } from '../../api/types.js';

export const LEVELS_A_PAGE = 24;

/**
 * The levels that follow number `index`. A file's rejected levels leave gaps in the numbers; this list's
 * cursor is the last number seen, so it steps over them, and reaches any part of a collection at once.
 */
export function levelsAfter(
  collection: string,
  index: number,
  limit: number,
  signal: AbortSignal,
): Promise<Paged<Level>> {
  return get(withQuery(path`v1/collections/${collection}/levels`, { limit, cursor: index || null }), signal);
}

/** The page of thumbnails that starts after level `index`. */
export function pickerHash(collection: string, index = 0): string {
  return withQuery(path`#/play/levels/${collection}`, { after: index || null });
}

export function levelHash(collection: string, index: number): string {
  return path`#/play/levels/${collection}/${index}`;
}

export function titleOf({ title, index }: Level): string {
  return title || `Level ${index}`;
}
