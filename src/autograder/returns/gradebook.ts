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
  /** What the platform says against their hand-in, such as that it is a draft or late. */
  readonly warnings?: readonly string[];
  readonly row: Row;
}

/** Whose mark a hand-in is. */
export interface Match {
  readonly students: readonly GradebookStudent[];
  /** Why a person should check that. */
  readonly doubt?: string;
  /** The platform will give the mark to other students too, whom it does not name. */
  readonly hasUnnamedMembers?: boolean;
  /** Where feedback must go, if the hand-in's own name would send it astray. */
  readonly feedbackPaths?: readonly string[];
}

/** One assignment in the teacher's own file from Canvas or Moodle. */
export interface Gradebook {
  readonly platform: Platform;
  readonly title?: string;
  readonly maximum: number;
  readonly students: readonly GradebookStudent[];
  /** Is given the whole download, which shows how the platform has named groups. */
  readonly matcherFor: (download: readonly Origin[]) => (origin: Origin) => Match;
  /** The file to upload. It has no row for any other student, as an empty or outdated cell would change their mark. */
  readonly fill: (marks: ReadonlyMap<GradebookStudent, number>) => string;
}

export const LATE = 'Late: gridref has taken nothing off.';

/** For a hand-in that the platform would take for someone's who may not have made it. */
export function noMatch(reason: string): Match {
  return { students: [], doubt: `No match: ${reason}.`, feedbackPaths: [] };
}

export function unusable(reason: string): Refusal {
  return invalid('--gradebook', reason);
}

export function cellAt({ cells }: Row, column: number): string {
  return cleanCell(cells[column] ?? '');
}

/** Reads `1,234.50`, `1.234,50`, `7,5` and `2.00E+01` alike. The last point or comma is the decimal one. */
export function numberIn(cell: string): number | undefined {
  const digits = cell
    .normalize('NFKC')
    .replace(/[\s'’]|[.,](?=.*[.,])/g, '')
    .replace(/[,٫]/, '.');
  return /^-?\d+(\.\d+)?(E[+-]\d\d?)?$/i.test(digits) ? Number(digits) : undefined;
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
