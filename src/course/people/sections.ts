import { mapEach } from '../../platform/slices';
import type { Student } from './store';

/** Canvas writes a student's sections as a sentence: "A and B", or "A, B, and C". */
export function canvasSections(cell: string): string[] {
  return distinctSections(cell.split(cell.includes(', and ') ? /, (?:and )?/ : ' and '));
}

/** Moodle's groups, and a typed list. */
export function listedSections(cell: string): string[] {
  return distinctSections(cell.split(/[,;]/));
}

export function distinctSections(names: readonly string[]): string[] {
  const byKey = new Map<string, string>();
  for (const name of names) if (!byKey.has(keyOf(name))) byKey.set(keyOf(name), name.trim());
  return [...byKey.values()].filter((name) => name !== '');
}

/**
 * Makes the test of whether a student is in a tutor's sections. A tutor with no sections has every student.
 * A roster cannot tell a section called "Data and Logic" from two, so that name also fits a student in both halves.
 */
export function inSections(taught: readonly string[]): (sections: readonly string[]) => boolean {
  const wanted = taught
    .flatMap((name) => [[name], canvasSections(name), listedSections(name)])
    .map((parts) => parts.map(keyOf));
  return (sections) => {
    if (taught.length === 0) return true;
    const held = sections.map(keyOf);
    return wanted.some((parts) => parts.length > 0 && parts.every((part) => held.includes(part)));
  };
}

export async function idsInSections(
  students: readonly Student[],
  taught: readonly string[],
): Promise<Set<string>> {
  const isTaught = inSections(taught);
  const ids = new Set<string>();
  await mapEach(students, ({ id, sections }) => isTaught(sections) && ids.add(id));
  return ids;
}

function keyOf(name: string): string {
  return name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
}
