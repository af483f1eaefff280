import { type Member, teaches } from '../../platform/caller';
import { mapSlices } from '../../platform/slices';
import type { Student } from './store';

/** For work that is only a look-up or two in memory for each student. */
export const LOOKUP_SLICE = 5_000;

export async function byStudent<Item extends { studentId: string }>(
  items: readonly Item[],
): Promise<Map<string, Item>> {
  const found = new Map<string, Item>();
  await mapSlices(items, (slice) => slice.forEach((item) => found.set(item.studentId, item)), LOOKUP_SLICE);
  return found;
}

export async function filterSlices<Item>(
  items: readonly Item[],
  test: (item: Item) => boolean,
): Promise<Item[]> {
  const passed: Item[] = [];
  await mapSlices(items, (slice) => passed.push(...slice.filter(test)), LOOKUP_SLICE);
  return passed;
}

/** The items of the students whom the viewer teaches, in the order of the roster. */
export async function inRosterOrder<Item extends { studentId: string }>(
  viewer: Member,
  students: readonly Student[],
  items: readonly Item[],
): Promise<Item[]> {
  const found = await byStudent(items);
  const ordered: Item[] = [];
  const add = ({ id }: Student): void => {
    const item = found.get(id);
    if (item && teaches(viewer, id)) ordered.push(item);
  };
  await mapSlices(students, (slice) => slice.forEach(add), LOOKUP_SLICE);
  return ordered;
}
