import { mapSlices } from '../../platform/slices';
import type { Student } from '../people/store';

export interface Place {
  readonly student: Student;
  readonly score: number;
}

export interface RankedGrade extends Place {
  /** Equal scores share a rank. */
  readonly rank: number;
}

const SORT_SLICE = 2_500;

/** Ties fall by a random id, since the roster's order would give names away. */
function compare(a: Place, b: Place): number {
  return b.score - a.score || (a.student.id < b.student.id ? -1 : 1);
}

/** Puts `moved` among places that are in order already. */
export async function reorder(ordered: readonly Place[], moved: readonly Place[]): Promise<readonly Place[]> {
  let places = ordered;
  await mapSlices(moved, (slice) => void (places = merge(places, slice.sort(compare))), SORT_SLICE);
  return places;
}

function merge(many: readonly Place[], few: readonly Place[]): Place[] {
  const merged: Place[] = [];
  let from = 0;
  for (const place of few) {
    const to = countWhile(many, (other) => compare(other, place) < 0);
    while (from < to) merged.push(many[from++]);
    merged.push(place);
  }
  return merged.concat(many.slice(from));
}

export function rankOf(score: number, places: readonly Place[]): number {
  return 1 + countWhile(places, (other) => other.score > score);
}

/** A binary search, for a test that holds only at the start of the list. */
function countWhile(places: readonly Place[], test: (place: Place) => boolean): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(places[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
