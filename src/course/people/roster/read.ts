import { cleanCell, isPointsRow } from '../../../platform/class-list/cells';
import { headingOf, ID_HEADINGS, NAME_HEADINGS } from '../../../platform/class-list/headings';
import { invalid } from '../../../platform/errors';
import { excerpt } from '../../../platform/text/excerpt';
import {
  type Candidate,
  readTable,
  type Row,
  sourceOf,
  type TableFile,
  type TableSource,
} from '../../../platform/text/table';
import { type Columns, describeColumns, findColumns, isFromMoodle, type RosterColumn } from './columns';
import { canBeHeading, type Correction, placesOf, RosterField } from './corrections';
import { type RosterEntry, type SkippedRow, StudentIndex } from './entry';
import { readStudent } from './row';

export interface Roster {
  readonly students: RosterEntry[];
  readonly skipped: SkippedRow[];
  readonly columns: RosterColumn[];
  readonly mayHoldTeachers: boolean;
  readonly source: TableSource;
}

const NAME_FIELDS = [RosterField.Name, RosterField.FirstName, RosterField.LastName];
const ID_FIELDS = [RosterField.Email, RosterField.StudentNumber, RosterField.CanvasId];

/** Reads an export from Canvas, Moodle or Gradescope, or a typed list. The results are in file order. */
export function readRoster(file: TableFile, corrections: readonly Correction[] = []): Roster {
  const { header, rows } = readTable(file, {
    name: 'roster',
    findHeader: (candidates, firstLine) => findHeader(candidates, firstLine, corrections),
  });
  const filled = withoutRepeatsOf(header, rows);
  const columns = findColumns({ header, rows: filled }, corrections);

  const roster: Roster = {
    students: [],
    skipped: [],
    columns: describeColumns(header, columns),
    mayHoldTeachers: isFromMoodle(header, columns),
    source: sourceOf(file),
  };
  const earlier = new StudentIndex<RosterEntry>();
  for (const row of filled.filter((one) => !isCanvasNote(one, columns))) {
    const entry = readEntry(row, header, columns, earlier);
    if (typeof entry === 'string') {
      roster.skipped.push({ line: row.line, reason: entry });
    } else {
      roster.students.push(entry);
      earlier.add(entry);
    }
  }
  return roster;
}

/** A line whose own headings will do comes before one that needs the corrections, as that may be a title. */
function findHeader(
  candidates: Iterable<Candidate>,
  firstLine: string,
  corrections: readonly Correction[],
): Candidate {
  let corrected: Candidate | undefined;
  let nearMiss: string | undefined;
  for (const candidate of candidates) {
    const { line, cells } = candidate;
    const headings = cells.map(headingOf);
    const [ownName, ownId] = [NAME_HEADINGS, ID_HEADINGS].map((wanted) =>
      wanted.some((one) => headings.includes(one)),
    );
    if (ownName && ownId) return candidate;
    const given = corrections.filter((each) =>
      placesOf(each, cells).some((place) => canBeHeading(cells[place])),
    );
    const hasName = ownName || given.some(({ field }) => NAME_FIELDS.includes(field));
    const hasId = ownId || given.some(({ field }) => ID_FIELDS.includes(field));
    if (hasName && hasId) corrected ??= candidate;
    if (hasName) nearMiss ??= `the header on line ${line} has no Email or Student number column`;
    if (hasId) nearMiss ??= `the header on line ${line} has no Name column`;
  }
  if (corrected) return corrected;
  const noHeader = `has no header (it starts ${excerpt(firstLine)})`;
  const advice = 'head the columns Name, and Email or Student number, or say which column is which';
  throw invalid('roster', `${nearMiss ?? noHeader}; ${advice}`);
}

function readEntry(
  row: Row,
  header: Row,
  columns: Columns,
  earlier: StudentIndex<RosterEntry>,
): RosterEntry | string {
  if (row.cells.slice(header.cells.length).some((cell) => cell.trim() !== '')) {
    return 'there are more cells than headings; put a name that holds a comma in quotes';
  }
  const student = readStudent(row, columns);
  if (typeof student === 'string') return student;
  const duplicate = earlier.find(student).at(0);
  return duplicate
    ? `duplicate: line ${duplicate.student.line} has the same ${duplicate.kind}`
    : { line: row.line, ...student };
}

/** Lists that were pasted together repeat their header. */
function withoutRepeatsOf(header: Row, rows: readonly Row[]): Row[] {
  const headings = header.cells.map((cell, column) => ({ heading: headingOf(cell), column }));
  const known = headings.filter(({ heading }) => heading !== undefined);
  return rows.filter(({ cells }) =>
    known.length > 0
      ? known.some(({ heading, column }) => headingOf(cells[column] ?? '') !== heading)
      : cells.join() !== header.cells.join(),
  );
}

/** Canvas describes its assignments in the rows under the header. */
function isCanvasNote(row: Row, { fields }: Columns): boolean {
  if (isPointsRow(row)) return true;
  const hasId = cleanCell(row.cells[fields.canvasId ?? 0] ?? '') !== '';
  return !hasId && row.cells.some((cell) => /^(muted$|manual posting)/i.test(cleanCell(cell)));
}
