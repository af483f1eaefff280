import type { DrillScript } from '../../engine/drill';
import type { Direction } from '../../engine/keys';
import { invalid } from '../../platform/errors';
import type { Page, PageRequest } from '../../platform/paging';

/** One page of a route. A cursor counts the places before it: one for each key, and one for each empty page. */
export function routePage(
  { route, pages }: DrillScript,
  { limit, cursor = '0' }: PageRequest,
): Page<Direction> {
  const from = /^\d{1,15}$/.test(cursor) ? Number(cursor) : Infinity;
  const places = route.length + pages.filter((keys) => keys === 0).length;
  let [start, firstKey] = [0, 0];
  for (const keys of pages) {
    const end = start + Math.max(keys, 1);
    if (from < end) {
      const to = Math.min(end, from + limit);
      const items = route.slice(firstKey, firstKey + keys).slice(from - start, to - start);
      return { items, next: to < places ? String(to) : null };
    }
    [start, firstKey] = [end, firstKey + keys];
  }
  throw invalid('cursor', 'must be the "next" of an earlier page');
}
