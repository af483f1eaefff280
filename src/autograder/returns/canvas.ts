import { bareId, cleanCell, firstNameFirst, isMangled, isPointsRow } from '../../platform/class-list/cells';
import { type Heading, headingOf } from '../../platform/class-list/headings';
import { invalid } from '../../platform/errors';
import { writeSheet } from '../../platform/text/csv';
import { excerpt } from '../../platform/text/excerpt';
import type { Row, Table } from '../../platform/text/table';
import type { Origin } from '../downloads/names';
import { isSameName } from '../downloads/same-name';
import {
  cellAt,
  type Gradebook,
  type GradebookStudent,
  type Match,
  noMatch,
  numberIn,
  readMaximum,
  unusable,
} from './gradebook';

/** The columns that say who a student is, as Canvas wants them back. */
const STUDENT_COLUMNS: readonly (readonly [Heading, string])[] = [
  ['id', 'ID'],
  ['sisUserId', 'SIS User ID'],
  ['sisLoginId', 'SIS Login ID'],
  ['section', 'Section'],
];
const ASSIGNMENT_ID = /\s*\((\d+)\)$/;
/** Canvas itself names groups as in "Project Group 3". */
const GROUP_NAME = /\d|group|team/i;

export function isCanvasHeader({ cells }: Row): boolean {
  const headings = cells.map(headingOf);
  return headings.includes('id') && (headings.includes('section') || headings.includes('sisLoginId'));
}

/** Reads the assignment that `title` names, or the only one, from a gradebook export. */
export function readCanvasGradebook({ header, rows }: Table, title?: string): Gradebook {
  const headings = header.cells.map(headingOf);
  const at = (row: Row, heading: Heading): string => cellAt(row, headings.indexOf(heading));
  const points =
    rows.find(isPointsRow) ??
    rows
      .slice(0, 2)
      .find((row) => at(row, 'id') === '' && row.cells.some((cell) => numberIn(cell) !== undefined));
  if (!points) {
    throw unusable('has no "Points Possible" row, which gives the maximum; export it from Canvas again');
  }
  const column = chooseColumn(header, points, title);
  const maximum = readMaximum(points, column);

  const nameOf = (row: Row): string =>
    at(row, 'student') ||
    [at(row, 'lastName'), at(row, 'firstName')].filter(Boolean).join(', ') ||
    cellAt(row, 0);
  const students = rows
    .filter((row) => at(row, 'id') !== '' && at(row, 'id') !== at(header, 'id'))
    .map((row): GradebookStudent => {
      const mark = cellAt(row, column);
      return {
        id: readId(row, header, at(row, 'id')),
        name: firstNameFirst(nameOf(row)),
        aliases: [at(row, 'sisUserId'), at(row, 'sisLoginId')],
        mark,
        lock: /^(ex|excused)$/i.test(mark)
          ? 'is excused'
          : /^n\/a$/i.test(mark)
            ? 'was not set this assignment'
            : undefined,
        row,
      };
    });

  const fill = (marks: ReadonlyMap<GradebookStudent, number>): string =>
    writeSheet([
      ['Student', ...STUDENT_COLUMNS.map(([, heading]) => heading), header.cells[column].trim()],
      ['Points Possible', ...STUDENT_COLUMNS.map(() => null), maximum],
      ...[...marks].map(([{ id, row }, mark]) => [
        nameOf(row),
        ...STUDENT_COLUMNS.map(([heading]) => (heading === 'id' ? id : at(row, heading))),
        mark,
      ]),
    ]);
  return {
    platform: 'Canvas',
    title: cellAt(header, column).replace(ASSIGNMENT_ID, ''),
    maximum,
    students,
    matcherFor: (download) => matcherFor(students, download),
    fill,
  };
}

function readId(row: Row, header: Row, cell: string): string {
  if (row.cells.slice(header.cells.length).some((extra) => extra.trim() !== '')) {
    throw unusable(`line ${row.line} has more cells than there are headings; export it from Canvas again`);
  }
  if (isMangled(cell)) {
    throw unusable(
      `a spreadsheet has turned the ID on line ${row.line} into ${excerpt(cell)}; use the file as Canvas exported it`,
    );
  }
  return bareId(cell);
}

function chooseColumn(header: Row, points: Row, title?: string): number {
  const assignments = header.cells
    .map((cell, column) => ({ heading: cleanCell(cell), column }))
    .filter(
      ({ heading, column }) => ASSIGNMENT_ID.test(heading) || numberIn(cellAt(points, column)) !== undefined,
    );
  if (assignments.length === 0) {
    throw unusable("has no assignment's column; publish the assignment, and export it again");
  }

  const wanted = cleanCell(title ?? '');
  const tests: ((heading: string) => boolean)[] = [
    (heading) => title === undefined || heading === wanted,
    (heading) => heading.replace(ASSIGNMENT_ID, '') === wanted,
    (heading) =>
      [heading, heading.replace(ASSIGNMENT_ID, '')].some((one) => one.toLowerCase() === wanted.toLowerCase()),
  ];
  const found = tests
    .map((test) => assignments.filter(({ heading }) => test(heading)))
    .find((some) => some.length > 0);
  if (found?.length === 1) return found[0].column;
  const choices = (found ?? assignments).map(({ heading }) => `"${heading}"`).join(', ');
  const trouble = found
    ? 'more than one assignment could be meant'
    : `the gradebook has no assignment ${excerpt(wanted)}`;
  throw invalid('--column', `${trouble}; choose from ${choices}`);
}

/** Canvas names a group's hand-in after the group and one member's id, and its gradebook shows no groups. */
function matcherFor(
  students: readonly GradebookStudent[],
  download: readonly Origin[],
): (origin: Origin) => Match {
  const byId = new Map<string | undefined, GradebookStudent>(students.map((one) => [one.id, one]));
  const known = download.filter(({ id }) => byId.has(id));
  const renamed = known.filter(({ id, student }) => !isSameName(byId.get(id)?.name ?? '', student));
  // A group's other members have no hand-in of their own, though some groups may be of one.
  const hasOtherMembers = students.length - known.length >= renamed.length / 2;
  const isGroupAssignment = hasOtherMembers && renamed.length > Math.max(1, known.length / 2);

  return ({ id, otherId, student, isQuiz }) => {
    if (id === undefined) {
      return { students: [], doubt: 'No match: an anonymous hand-in has no ID to find in the gradebook.' };
    }
    const found = byId.get(id);
    if (!found) return { students: [], doubt: `No match: the gradebook has nobody with the ID ${id}.` };
    if (isSameName(found.name, student)) return { students: [found] };
    if (otherId !== undefined) return noMatch(`either ${id} or ${otherId} could be the ID in its name`);
    const mayBeGroup = !isQuiz && (isGroupAssignment || GROUP_NAME.test(student));
    if (!mayBeGroup || students.some(({ name }) => isSameName(name, student))) {
      return noMatch(
        `the hand-in is named "${student}", but its ID, ${id}, is that of ${found.name}. That may be group work, or a changed name`,
      );
    }
    const doubt = `Group work: "${student}" was handed in under the ID of ${found.name}. Canvas gives that student's mark to the whole group, unless the assignment is graded individually.`;
    return { students: [found], doubt, hasUnnamedMembers: true };
  };
}
