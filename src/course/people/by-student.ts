import { type Member, teaches } from '../../platform/caller';
import type { Database, Statement } from '../../platform/db/database';
import { mapSlices, readSlices } from '../../platform/slices';
import type { Student } from './store';

/** A larger slice than usual, for work that is only a look-up or two in memory for each student. */
export const LOOKUP_SLICE = 5_000;

/** Reads a table that has a row for each student, in slices. `select` gives the rows after a student id, in order. */
export function readStudentRows<Row extends { student_id: string }>(
  db: Database,
  select: (afterId: string, count: number) => Statement,
): Promise<Row[]> {
  return readSlices<Row>((last, count) => db.read(select(last?.student_id ?? '', count)));
}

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
