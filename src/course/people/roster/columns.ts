import { cleanCell, isPointsRow } from '../../../platform/class-list/cells';
import { type Heading, headingOf, keyOf } from '../../../platform/class-list/headings';
import { invalid } from '../../../platform/errors';
import { groupBy } from '../../../platform/group-by';
import { excerpt } from '../../../platform/text/excerpt';
import type { Row, Table } from '../../../platform/text/table';
import { type Correction, placeCorrections, RosterField } from './corrections';

export interface Columns {
  /** Where each fact stands in a row. A fact that the file does not have is left out. */
  readonly fields: Partial<Record<RosterField, number>>;
  /** Only in a file from Canvas: what its gradebook must echo, whatever the columns are read as. */
  readonly canvas?: { readonly sisUserId?: number; readonly login?: number; readonly section?: number };
}

/** A column of a roster, and what it was read as. */
export interface RosterColumn {
  /**
   * Its place in the file, from 1.
   * @isInt
   */
  number: number;
  /** As the file writes it. */
  heading: string;
  /** What it was read as. */
  field: RosterField;
}

/** The column for a field: the corrected one, or else the one under the first of these headings that has any data. */
type Chooser = (field: RosterField, ...preferred: Heading[]) => number | undefined;

/** A doubt about one of these refuses the file. For any other field, the first column is taken. */
const NEEDED: Partial<Record<RosterField, string>> = {
  name: 'name',
  firstName: 'first name',
  lastName: 'last name',
  email: 'email',
  studentNumber: 'student number',
  role: 'role',
  canvasId: 'Canvas ID',
};

export function findColumns(table: Table, corrections: readonly Correction[]): Columns {
  const headings = table.header.cells.map(headingOf);
  const corrected = placeCorrections(corrections, table.header.cells);
  const filled = filledColumns(table, headings);
  const choose = chooser(table.header, filled, corrected);
  const isCanvas =
    headings.includes('sisUserId') ||
    headings.includes('sisLoginId') ||
    (headings.includes('section') && table.rows.some(isPointsRow)) ||
    corrections.some(({ field }) => field === RosterField.CanvasId);
  const numbers: Heading[] = isCanvas
    ? ['sisUserId', 'number']
    : ['number', 'id', 'otherId', 'translatedNumber'];
  const fields = {
    ...nameColumns(choose, [...corrected.values()]),
    email: choose(RosterField.Email, 'email', 'otherEmail', 'translatedEmail'),
    role: choose(RosterField.Role, 'role'),
    studentNumber: choose(RosterField.StudentNumber, ...numbers),
    login: choose(RosterField.Login, 'sisLoginId', 'login'),
    sections: choose(RosterField.Sections, 'section', 'groups'),
    canvasId: isCanvas ? choose(RosterField.CanvasId, 'id') : undefined,
  };
  if (!isCanvas) return { fields };
  const under = (heading: Heading): number | undefined => filled.get(heading)?.[0];
  const sisUserId = under('sisUserId') ?? fields.studentNumber;
  return { fields, canvas: { sisUserId, login: under('sisLoginId'), section: under('section') } };
}

/** Every column that has a heading or was read. */
export function describeColumns(header: Row, { fields }: Columns): RosterColumn[] {
  return header.cells.flatMap((cell, place) => {
    const field = Object.values(RosterField).find((each) => fields[each] === place);
    const heading = cleanCell(cell);
    return field || heading ? [{ number: place + 1, heading, field: field ?? RosterField.Ignored }] : [];
  });
}

/** Moodle has a name in two halves, no roles, and its own words for the other columns. */
export function isFromMoodle(header: Row, { fields, canvas }: Columns): boolean {
  const isMoodles = (cell: string): boolean =>
    /^(idnumber|emailaddress|emailadresse)$/.test(keyOf(cell)) ||
    ['groups', 'translatedNumber', 'translatedEmail'].includes(headingOf(cell) ?? '');
  return (
    !canvas && fields.role === undefined && fields.lastName !== undefined && header.cells.some(isMoodles)
  );
}

function nameColumns(choose: Chooser, corrected: readonly RosterField[]): Columns['fields'] {
  if (corrected.includes(RosterField.Name)) return { name: choose(RosterField.Name) };
  const firstName = choose(RosterField.FirstName, 'firstName');
  const lastName = choose(RosterField.LastName, 'lastName');
  if (firstName !== undefined && lastName !== undefined) return { firstName, lastName };
  if (firstName === undefined && lastName === undefined) {
    return { name: choose(RosterField.Name, 'fullName', 'name', 'student') };
  }
  // Beside one half of a name, a plain "Name" is the other half.
  const name = choose(RosterField.Name, 'fullName', 'student');
  if (name !== undefined) return { name };
  const otherHalf = choose(RosterField.Name, 'name');
  return { firstName: firstName ?? otherHalf, lastName: lastName ?? otherHalf };
}

/** The columns that have any data, from left to right under each heading. */
function filledColumns({ rows }: Table, headings: readonly (Heading | undefined)[]): Map<Heading, number[]> {
  const filled = new Set<number>();
  for (const { cells } of rows) {
    cells.forEach((cell, column) => {
      if (headings[column] && !filled.has(column) && cleanCell(cell) !== '') filled.add(column);
    });
  }
  return groupBy(headings.keys(), (column) => (filled.has(column) ? headings[column] : undefined));
}

function chooser(
  header: Row,
  filled: ReadonlyMap<Heading, number[]>,
  corrected: ReadonlyMap<number, RosterField>,
): Chooser {
  const describe = (column: number): string =>
    `${excerpt(header.cells[column].trim())} (column ${column + 1})`;
  return (field, ...preferred) => {
    const given = [...corrected].find(([, each]) => each === field);
    if (given) return given[0];
    const candidates = preferred
      .map((heading) => filled.get(heading)?.filter((column) => !corrected.has(column)) ?? [])
      .find((columns) => columns.length > 0);
    const fact = NEEDED[field];
    if (fact && candidates && candidates.length > 1) {
      const both = `${describe(candidates[0])} and ${describe(candidates[1])}`;
      throw invalid(
        'roster',
        `on line ${header.line}, both ${both} could be the ${fact}; say which it is, or remove one`,
      );
    }
    return candidates?.[0];
  };
}
