import { writeCsv } from '../../platform/text/csv';
import type { StudentFacts } from '../people/roster/entry';

export type GradebookFormat = 'csv' | 'canvas' | 'moodle';

export interface GradebookAssignment {
  readonly title: string;
  readonly maxScore: number;
  readonly taskIds: readonly string[];
}

export interface GradebookRow {
  readonly student: StudentFacts & { readonly id: string };
  /** Null with no attempt. */
  readonly score: number | null;
  readonly attempts: number;
  /** In the order of `taskIds`. */
  readonly taskScores: readonly (number | null)[];
}

export type TokenRow = Omit<StudentFacts, 'canvas' | 'sections'> & { readonly token: string };

type Sheet = (string | number | null)[][];
type Layout = (assignment: GradebookAssignment, rows: readonly GradebookRow[]) => Sheet;

const LAYOUTS: Record<GradebookFormat, Layout> = {
  csv: plainSheet,
  canvas: canvasSheet,
  moodle: moodleSheet,
};

const CANVAS_HEADINGS = ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section'];
const MOODLE_HEADINGS = ['Name', 'ID number', 'Email address'];

export function writeGradebook(
  format: GradebookFormat,
  assignment: GradebookAssignment,
  rows: readonly GradebookRow[],
): string {
  return writeSheet(LAYOUTS[format](assignment, rows));
}

/** One row a student, for a mail merge. */
export function writeTokenSheet(students: readonly TokenRow[]): string {
  const rows = students.map(({ name, email, studentNumber, token, login }) => [
    name,
    email,
    studentNumber,
    token,
    login,
  ]);
  return writeSheet([['name', 'email', 'studentNumber', 'token', 'login'], ...rows]);
}

/** Excel reads a file as UTF-8 only after a byte-order mark, which Canvas and Moodle both pass over. */
function writeSheet(sheet: Sheet): string {
  const csv = writeCsv(sheet);
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}

function plainSheet({ maxScore, taskIds }: GradebookAssignment, rows: readonly GradebookRow[]): Sheet {
  const headings = ['studentId', 'name', 'email', 'studentNumber', 'score', 'maxScore', 'attempts'];
  return [
    [...headings, ...taskIds.map((id) => `task:${id}`)],
    ...rows.map(({ student: { id, name, email, studentNumber }, score, attempts, taskScores }) => [
      ...[id, name, email, studentNumber, score, maxScore, attempts],
      ...taskIds.map((_, index) => taskScores[index] ?? null),
    ]),
  ];
}

function canvasSheet({ title, maxScore }: GradebookAssignment, rows: readonly GradebookRow[]): Sheet {
  return [
    [...CANVAS_HEADINGS, canvasTitle(title)],
    ['Points Possible', null, null, null, null, maxScore],
    ...rows.map(({ student, score }) => [...canvasIdentity(student), score]),
  ];
}

/** Canvas matches on `ID` first, so any id but its own would give the mark to someone else. */
function canvasIdentity({ name, email, studentNumber, canvas }: StudentFacts): (string | null)[] {
  if (!canvas) return [name, null, studentNumber, email, null];
  return [canvas.student, canvas.id, canvas.sisUserId, canvas.sisLoginId, canvas.section];
}

/** Canvas drops a column whose title holds the name of one of its totals, such as "Final Score". */
function canvasTitle(title: string): string {
  const reworded = title.replace(/(current|final|override)\s+(?=score|points|grade|status)/gi, '$1-');
  return distinctFrom(CANVAS_HEADINGS, reworded);
}

function moodleSheet({ title }: GradebookAssignment, rows: readonly GradebookRow[]): Sheet {
  return [
    [...MOODLE_HEADINGS, distinctFrom(MOODLE_HEADINGS, title)],
    ...rows.map(({ student, score }) => [student.name, student.studentNumber, student.email, score]),
  ];
}

function distinctFrom(headings: readonly string[], title: string): string {
  return headings.includes(title) ? `${title} marks` : title;
}
