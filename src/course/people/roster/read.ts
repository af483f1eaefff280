import { cleanCell, isPointsRow } from '../../../platform/class-list/cells';
import { headingOf } from '../../../platform/class-list/headings';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { MAX_FILE_BYTES } from '../../../platform/limits';
import { decodeText, withoutFence } from '../../../platform/text/decode';
import { type Row } from '../../../platform/text/table';
import { type Columns, describeColumns, findColumns, isFromMoodle, type RosterColumn } from './columns';
import type { Correction } from './corrections';
import { RosterEntry, SkippedRow, StudentIndex } from './entry';
import { readStudent } from './row';
import { readRosterTable } from './table';

export type { RosterEntry, SkippedRow };

export interface Roster {
  readonly students: RosterEntry[];
  readonly skipped: SkippedRow[];
  readonly columns: RosterColumn[];
  readonly mayHoldTeachers: boolean;
}

/** Reads an export from Canvas, Moodle or Gradescope, or a typed list. The results are in file order. */
export function readRoster(bytes: Uint8Array, corrections: readonly Correction[] = []): Roster {
  if (bytes.length > MAX_FILE_BYTES) {
    throw new Refusal(ErrorCode.TooLarge, 'A roster may be at most 16 MB.');
  }
  const { header, rows } = readRosterTable(withoutFence(decodeText(bytes)), corrections);
  const filled = withoutRepeatsOf(header, rows);
  const columns = findColumns({ header, rows: filled }, corrections);

  const roster: Roster = {
    students: [],
    skipped: [],
    columns: describeColumns(header, columns),
    mayHoldTeachers: isFromMoodle(header, columns),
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
