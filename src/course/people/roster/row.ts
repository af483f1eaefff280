import {
  bareEmail,
  bareId,
  cleanCell,
  firstNameFirst,
  isEmail,
  isMangled,
  withoutPlaceholder,
} from '../../../platform/class-list/cells';
import { excerpt } from '../../../platform/text/excerpt';
import type { Row } from '../../../platform/text/table';
import { canvasSections, listedSections } from '../sections';
import type { Columns } from './columns';
import type { CanvasIdentity, StudentFacts } from './entry';

const MAX_CELL_LENGTH = 255;
/** Canvas lists all of a student's sections in one cell. */
const MAX_SECTION_LENGTH = 2_000;

const STAFF_ROLE =
  /\b(ta|reader|staff|admin|administrator|assistant)\b|instructor|teacher|tutor|grader|marker|lecturer|professor|manager|observer|designer|demonstrator|coordinator/i;
const SUMMARY = /^((grand |sub)?totals?|count|sum|average|mean)( students)?:?$/i;

/** The student in a row, or the reason why there is none. */
export function readStudent({ cells }: Row, { fields, canvas }: Columns): StudentFacts | string {
  const cellAt = (column?: number): string => (column === undefined ? '' : cleanCell(cells[column] ?? ''));
  const idAt = (column?: number): string => bareId(withoutPlaceholder(cellAt(column)));
  const { sections: sectionsColumn, ...plain } = fields;
  const read = [...Object.values(plain), canvas?.sisUserId, canvas?.login].map(cellAt);
  const [sections, section] = [sectionsColumn, canvas?.section].map(cellAt);
  if (Math.max(sections.length, section.length) > MAX_SECTION_LENGTH) {
    return 'the list of sections is too long';
  }
  if (read.some((cell) => cell.length > MAX_CELL_LENGTH)) {
    return `a cell is longer than ${MAX_CELL_LENGTH} characters`;
  }
  if (/\p{Cc}/u.test(read.join('') + sections + section)) return 'a cell holds a control character';

  const role = cellAt(fields.role);
  if (STAFF_ROLE.test(role) && !/^students?$/i.test(role)) {
    return `not a student: the role is ${excerpt(role)}`;
  }

  const fullName = cellAt(fields.name);
  const halves = [cellAt(fields.firstName), cellAt(fields.lastName)].filter(Boolean);
  const email = bareEmail(withoutPlaceholder(cellAt(fields.email)));
  const login = withoutPlaceholder(cellAt(fields.login));
  const student = {
    name: firstNameFirst(fullName) || halves.join(' '),
    email: email || (canvas && isEmail(login) ? login : null),
    studentNumber: idAt(fields.studentNumber) || null,
    login: login || null,
    sections: (canvas ? canvasSections : listedSections)(withoutPlaceholder(sections)),
    canvas: canvas
      ? {
          student: fullName || halves.toReversed().join(', '),
          id: bareId(cellAt(fields.canvasId)),
          sisUserId: idAt(canvas.sisUserId),
          sisLoginId: cellAt(canvas.login),
          section,
        }
      : null,
  };
  return faultOf(student) ?? student;
}

function faultOf({ name, email, studentNumber, canvas }: StudentFacts): string | undefined {
  if (canvas && isTestStudent(name, canvas)) return "not a student: Canvas's test student";
  if (name === '') return 'there is no name';
  if (email === null && SUMMARY.test(name)) return `not a student: a row of ${excerpt(name)}`;
  if (email !== null && !isEmail(email)) return `${excerpt(email)} is not an email address`;
  const mangled = [studentNumber, canvas?.id, canvas?.sisUserId, canvas?.sisLoginId].find((id) =>
    isMangled(id ?? ''),
  );
  if (mangled) {
    return `a spreadsheet has turned an id into ${excerpt(mangled)}; import the original file, or format the column as text`;
  }
  if (studentNumber !== null && isEmail(studentNumber) && !canvas && studentNumber !== email) {
    return `the student number ${excerpt(studentNumber)} is an email address`;
  }
  if (email === null && studentNumber === null && !canvas?.id) return 'there is no email or student number';
  return undefined;
}

/** It has no SIS id, and its name is translated but its login is always a hash. */
function isTestStudent(name: string, { sisUserId, sisLoginId }: CanvasIdentity): boolean {
  return sisUserId === '' && (/^test student$/i.test(name) || /^[0-9a-f]{40}$/.test(sisLoginId));
}
