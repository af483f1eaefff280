import { ErrorCode, Refusal } from '../../../platform/errors';
import { MAX_FILE_BYTES } from '../../../platform/limits';
import { decodeText, withoutFence } from '../../../platform/text/decode';
import { readTable, type Row } from '../../../platform/text/table';
import { cleanCell } from './cells';
import { type Columns, findColumns, isPointsRow } from './columns';
import { RosterEntry, SkippedRow, StudentIndex } from './entry';
import { headingOf } from './headings';
import { readStudent } from './row';
import { ROSTER } from './table';

export type { RosterEntry, SkippedRow };

export interface Roster {
  readonly students: RosterEntry[];
  readonly skipped: SkippedRow[];
}

/** Reads an export from Canvas, Moodle or Gradescope, or a typed list. Both results are in file order. */
export function readRoster(bytes: Uint8Array): Roster {
  if (bytes.length > MAX_FILE_BYTES) {
    throw new Refusal(ErrorCode.TooLarge, 'A roster may be at most 16 MB.');
  }
  const { header, rows } = readTable(withoutFence(decodeText(bytes)), ROSTER);
  const filled = withoutRepeatsOf(header, rows);
  const columns = findColumns({ header, rows: filled });

  const roster: Roster = { students: [], skipped: [] };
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
    known.some(({ heading, column }) => headingOf(cells[column] ?? '') !== heading),
  );
}

/** Canvas describes its assignments in the rows under the header. */
function isCanvasNote(row: Row, { canvas }: Columns): boolean {
  if (isPointsRow(row)) return true;
  const hasId = cleanCell(row.cells[canvas?.id ?? 0] ?? '') !== '';
  return !hasId && row.cells.some((cell) => /^(muted$|manual posting)/i.test(cleanCell(cell)));
}
