import { cleanCell } from '../../platform/class-list/cells';
import { invalid, type Refusal } from '../../platform/errors';
import { excerpt } from '../../platform/text/excerpt';
import type { Row } from '../../platform/text/table';
import type { Origin, Platform } from '../downloads/names';

export interface GradebookStudent {
  /** The id that the platform puts in the names of a download. */
  readonly id: string;
  readonly name: string;
  /** Student numbers, logins and addresses, after which a plain subfolder may be named. */
  readonly aliases: readonly string[];
  /** What the assignment's column holds now. */
  readonly mark: string;
  /** Why no mark may take its place, such as "is excused". */
  readonly lock?: string;
  readonly row: Row;
}

/** Whose mark a hand-in is. */
export interface Match {
  readonly students: readonly GradebookStudent[];
  /** Why a person should check that. */
  readonly doubt?: string;
  /** Where feedback must go, if the hand-in's own name would send it astray. */
  readonly feedbackPaths?: readonly string[];
}

/** One assignment in the teacher's own file from Canvas or Moodle. */
export interface Gradebook {
  readonly platform: Platform;
  readonly title?: string;
  readonly maximum: number;
  readonly students: readonly GradebookStudent[];
  readonly match: (origin: Origin) => Match;
  /** The file to upload. It has no row for any other student, as an empty or outdated cell would change their mark. */
  readonly fill: (marks: ReadonlyMap<GradebookStudent, number>) => string;
}

export function unusable(reason: string): Refusal {
  return invalid('--gradebook', reason);
}

export function cellAt({ cells }: Row, column: number): string {
  return cleanCell(cells[column] ?? '');
}

/** Reads `1,234.50`, `1.234,50` and `7,5` alike. The last point or comma is the decimal one. */
export function numberIn(cell: string): number | undefined {
  const digits = cell
    .normalize('NFKC')
    .replace(/[\s'’]|[.,](?=.*[.,])/g, '')
    .replace(/[,٫]/, '.');
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : undefined;
}

export function readMaximum(row: Row, column: number): number {
  const cell = cellAt(row, column);
  const maximum = numberIn(cell) ?? 0;
  const subject = `the maximum on line ${row.line}, ${excerpt(cell)},`;
  if (maximum <= 0) throw unusable(`${subject} is not a number above 0, so marks cannot be scaled to it`);
  if (/^[1-9][.,]\d{3}$/.test(cell)) {
    throw unusable(`${subject} could be ${maximum} or ${maximum * 1000}; write it as one of those`);
  }
  return maximum;
}

/** The ways in which a name may survive in a file's name: with its accented letters made plain, or garbled. */
export function spellingsOf(name: string): string[] {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '');
  return [plain, name.normalize().replace(/\P{ASCII}/gu, '')].map((one) => one.toLowerCase());
}

/** Whether two names have the same letters and digits, in any order: "Doe, Jane" is "janedoe". */
export function isSameName(one: string, other: string): boolean {
  const letters = (name: string): string => (name.match(/[\p{L}\p{N}]/gu) ?? []).sort().join('');
  const others = spellingsOf(other).map(letters);
  return spellingsOf(one)
    .map(letters)
    .some((key, way) => key === others[way] && (way === 0 || key !== ''));
}
