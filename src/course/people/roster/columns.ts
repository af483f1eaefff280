import { invalid } from '../../../platform/errors';
import { excerpt } from '../../../platform/text/excerpt';
import type { Row, Table } from '../../../platform/text/table';
import { cleanCell } from './cells';
import { type Heading, headingOf } from './headings';

/** Where each fact stands in a row. A fact that the file does not have is left out. */
export interface Columns {
  readonly fullName?: number;
  readonly firstName?: number;
  readonly lastName?: number;
  readonly email?: number;
  readonly number?: number;
  readonly role?: number;
  /** Only in a file from Canvas. */
  readonly canvas?: { readonly id?: number; readonly login?: number; readonly section?: number };
}

/** The one column for a fact, under the first of these headings that has any data. */
type Chooser = (fact: string, ...preferred: Heading[]) => number | undefined;

export function findColumns(table: Table): Columns {
  const headings = table.header.cells.map(headingOf);
  const choose = chooser(table, headings);
  const common = {
    ...nameColumns(choose),
    email: choose('email', 'email', 'otherEmail'),
    role: choose('role', 'role'),
  };
  const isCanvas =
    headings.includes('sisUserId') ||
    headings.includes('sisLoginId') ||
    (headings.includes('section') && table.rows.some(isPointsRow));
  if (!isCanvas) return { ...common, number: choose('student number', 'number', 'id', 'otherId') };

  const canvas = {
    id: choose('Canvas ID', 'id'),
    login: choose('login', 'sisLoginId'),
    section: choose('section', 'section'),
  };
  return { ...common, number: choose('student number', 'sisUserId', 'number'), canvas };
}

export function isPointsRow({ cells }: Row): boolean {
  return cells.some((cell) => /^[\s"]*points\spossible[\s"]*$/i.test(cell));
}

function nameColumns(choose: Chooser): Columns {
  const firstName = choose('first name', 'firstName');
  const lastName = choose('last name', 'lastName');
  if (firstName !== undefined && lastName !== undefined) return { firstName, lastName };
  if (firstName === undefined && lastName === undefined) {
    return { fullName: choose('name', 'fullName', 'name', 'student') };
  }
  // Beside one half of a name, a plain "Name" is the other half.
  const fullName = choose('name', 'fullName', 'student');
  if (fullName !== undefined) return { fullName };
  const otherHalf = choose('name', 'name');
  return { firstName: firstName ?? otherHalf, lastName: lastName ?? otherHalf };
}

function chooser({ header, rows }: Table, headings: readonly (Heading | undefined)[]): Chooser {
  const filled = new Set<number>();
  for (const { cells } of rows) {
    cells.forEach((cell, column) => {
      if (headings[column] && !filled.has(column) && cleanCell(cell) !== '') filled.add(column);
    });
  }
  const describe = (column: number): string =>
    `${excerpt(header.cells[column].trim())} (column ${column + 1})`;
  return (fact, ...preferred) => {
    const candidates = preferred
      .map((heading) => [...filled].filter((column) => headings[column] === heading).sort((a, b) => a - b))
      .find((columns) => columns.length > 0);
    if (candidates && candidates.length > 1) {
      const both = `${describe(candidates[0])} and ${describe(candidates[1])}`;
      throw invalid(
        'roster',
        `on line ${header.line}, both ${both} could be the ${fact}; rename or remove one`,
      );
    }
    return candidates?.[0];
  };
}
