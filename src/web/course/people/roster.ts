import type { Person } from '../../api/types.js';
import { card, empty, muted } from '../../ui/components.js';
import { filePicker, ResultArea } from '../../ui/controls.js';
import { count, joinParts } from '../../ui/format.js';
import type { PageContext } from '../../ui/navigation.js';
import { table } from '../../ui/table.js';
import { getMe, getStudents, studentHash, STUDENTS, tabbedPage } from '../common.js';
import { personColumn, sectionsColumn, STATE_COLUMN } from './names.js';
import { previewRoster } from './roster-import.js';
import { lostTokensWarning, unusedTokensCard } from './tokens.js';

function studentList(students: readonly Person[]): HTMLElement {
  if (students.length === 0) return empty('No students yet');
  const withdrawn = students.filter((student) => student.withdrawn).length;
  return card(
    joinParts(count(students.length - withdrawn, 'student'), withdrawn > 0 && `${withdrawn} withdrawn`),
    table<Person>('Students', students, [
      personColumn(({ id }) => studentHash(id)),
      ...sectionsColumn(students),
      STATE_COLUMN,
    ]),
  );
}

function importCard(): HTMLElement {
  const resultArea = new ResultArea();
  return card(
    'Import a roster',
    muted(
      'A Canvas, Moodle or Gradescope export, or your own list, as CSV or .xlsx. You see what it holds before anything changes.',
    ),
    filePicker('Choose a roster file', resultArea, (body, name) => previewRoster({ body, name }, resultArea)),
    resultArea.element,
  );
}

export async function rosterPage({ signal }: PageContext): Promise<HTMLElement> {
  const [me, students] = await Promise.all([getMe(signal), getStudents(signal)]);
  if (me.role !== 'staff') {
    return tabbedPage(
      me,
      STUDENTS,
      `You teach ${me.sections.join(', ') || 'every section'}.`,
      studentList(students),
    );
  }
  const lost = lostTokensWarning();
  const note = 'Importing again adds late students, and keeps all tokens and marks.';
  return tabbedPage(
    me,
    STUDENTS,
    note,
    lost,
    importCard(),
    studentList(students),
    !lost && unusedTokensCard(students),
  );
}
