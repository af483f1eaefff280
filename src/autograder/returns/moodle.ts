import { isEmail } from '../../platform/class-list/cells';
import { headingOf } from '../../platform/class-list/headings';
import { isFormula, writeSheet } from '../../platform/text/csv';
import type { Row, Table } from '../../platform/text/table';
import {
  cellAt,
  type Gradebook,
  type GradebookStudent,
  LATE,
  numberIn,
  readMaximum,
  unusable,
} from './gradebook';
import { groupMatcher, matchParticipant, type Participant } from './moodle-match';

/** "Participant 12345" in any language. Headings are translated too, so columns are found by what they hold. */
const IDENTIFIER = /^(\p{L}[^\d@,;|]*)(\d+)$/u;
const GROUP =
  /^(group|groupe|gruppe|grupo|gruppo|groep|grupp|grupa|grup|ryhmä|skupina|csoport|группа|група|ομάδα|グループ|小组|群組|그룹|모둠)$/i;
const STATUS =
  /^(status|statut|estado|stato|estat|stav|tila|durum|állapot|статус|состояние|κατάσταση|ステータス|状态|狀態|상태)$/i;
const NO = /^(no|non|nein|não|nee|nej|nei|nie|ne|ei|nem|hayır|нет|ні|όχι|いいえ|否|아니오)$/i;
const MIN_COLUMNS = 4;

/** `next` is the row below. */
export function isMoodleHeader(header: Row, next?: Row): boolean {
  if (header.cells.filter((cell) => cell.trim() !== '').length < MIN_COLUMNS) return false;
  const column = identifierColumn(header);
  return (
    /^identifier$/i.test(cellAt(header, column)) ||
    (next !== undefined && !IDENTIFIER.test(cellAt(header, column)) && IDENTIFIER.test(cellAt(next, column)))
  );
}

export function readMoodleWorksheet({ header, rows: all }: Table): Gradebook {
  const first = identifierColumn(header);
  const rows = all.filter((row) => IDENTIFIER.test(cellAt(row, first)));
  if (rows.length === 0) {
    throw unusable('has no participants; download the grading worksheet with no filter set');
  }
  const { grade, maximum } = findMarkColumns(header, rows);
  const group = columnHeaded(header, GROUP);
  const status = columnHeaded(header, STATUS);
  // With anonymous marking the names are left out, and the status comes second.
  const hasNames = status !== first + 1;
  const fullName = header.cells.findIndex((cell) => headingOf(cell) === 'fullName');
  const number = header.cells.findIndex((cell) => headingOf(cell) === 'number');

  const students = rows.map((row): Participant => {
    const identifier = cellAt(row, first);
    return {
      id: identifier.replace(IDENTIFIER, '$2'),
      name: cellAt(row, fullName) || (hasNames && cellAt(row, first + 1)) || identifier,
      aliases: [
        cellAt(row, number),
        ...row.cells
          .slice(0, grade)
          .map((cell) => cell.trim())
          .filter(isEmail),
      ],
      mark: cellAt(row, grade),
      // A column for the marking workflow may come between.
      lock: [1, 2].some((after) => NO.test(cellAt(row, maximum + after)))
        ? 'has a grade that is locked in Moodle'
        : undefined,
      ...readStatus(cellAt(row, status)),
      group: cellAt(row, group),
      row,
    };
  });

  const fill = (marks: ReadonlyMap<GradebookStudent, number>): string => {
    // Moodle would store the apostrophe that disarms a formula in a comment, but leaves a missing column alone.
    const columns = [...header.cells.keys()].filter(
      (column) =>
        cellAt(header, column) !== '' &&
        (column <= maximum || ![...marks.keys()].some(({ row }) => needsApostrophe(row.cells[column] ?? ''))),
    );
    return writeSheet(
      [
        columns.map((column) => cellAt(header, column)),
        ...[...marks].map(([{ row }, mark]) =>
          columns.map((column) => (column === grade ? mark : (row.cells[column] ?? ''))),
        ),
      ],
      needsApostrophe,
    );
  };
  const participant = cellAt(rows[0], first).replace(IDENTIFIER, '$1');
  return {
    platform: 'Moodle',
    maximum: readMaximum(rows[0], maximum),
    students,
    matcherFor: (download) =>
      group < 0
        ? (origin) => matchParticipant(students, origin, participant)
        : groupMatcher(students, download),
    fill,
  };
}

/**
 * Reads a status such as "Draft (not submitted) - 2 days late - Extension granted until: …" by its shape, as it is
 * translated. Only a draft has brackets, and only lateness has a number with no colon before it.
 */
function readStatus(status: string): Pick<Participant, 'warnings' | 'hasNoSubmission'> {
  const parts = status.split(' - ');
  const [state] = parts;
  const hasNoSubmission = /^no submission$/i.test(state);
  const isUnsubmitted = hasNoSubmission || /[(（]|^(draft|reopened)/i.test(state);
  const lateness = parts.find((part) => /^[^:：]*\d[^:：]*$/.test(part));
  const warnings = [
    ...(isUnsubmitted ? [`It may not be the final work, as Moodle's status is "${state}".`] : []),
    ...(lateness === undefined ? [] : [`${LATE} Moodle's status says "${lateness}".`]),
  ];
  return { warnings, hasNoSubmission };
}

/** Moodle writes a lone dash for "never" in the dates that it needs back. No spreadsheet runs that. */
function needsApostrophe(text: string): boolean {
  return text !== '-' && isFormula(text);
}

function columnHeaded(header: Row, pattern: RegExp): number {
  return header.cells.findIndex((_, column) => pattern.test(cellAt(header, column)));
}

function identifierColumn(header: Row): number {
  const headed = columnHeaded(header, /^identifier$/i);
  return headed >= 0 ? headed : columnHeaded(header, /./);
}

/** The maximum is one number all the way down, with marks or nothing to its left and words to its right. */
function findMarkColumns(header: Row, rows: readonly Row[]): { grade: number; maximum: number } {
  const numbers = (column: number): (number | undefined)[] =>
    rows.map((row) => numberIn(cellAt(row, column)));
  const isConstant = (column: number): boolean =>
    numbers(column).every((one, _, [top]) => one !== undefined && one === top);

  const english = {
    grade: columnHeaded(header, /^grade$/i),
    maximum: columnHeaded(header, /^max(imum)?\.? grade$/i),
  };
  const shaped = [...header.cells.keys()].filter(
    (column) =>
      isConstant(column) &&
      !isConstant(column + 1) &&
      rows.every((row) => cellAt(row, column - 1) === '' || numberIn(cellAt(row, column - 1)) !== undefined),
  );
  if (english.grade >= 0 && isConstant(english.maximum)) return english;
  if (english.grade >= 0 && english.maximum >= 0) {
    const [top] = rows.map((row) => readMaximum(row, english.maximum));
    throw unusable(`does not give everyone the maximum grade of ${top}; download the worksheet again`);
  }
  if (english.maximum < 0 && shaped.length === 1) return { grade: shaped[0] - 1, maximum: shaped[0] };
  throw unusable(
    'has no column with one maximum grade for everyone; give the grading worksheet of an assignment that is marked in points, not on a scale',
  );
}
