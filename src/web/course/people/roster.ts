import { post } from '../../api/client.js';
import type { Person, Schemas } from '../../api/types.js';
import { badge, card, empty, errorNotice, muted, notice } from '../../ui/components.js';
import { button, filePicker, ResultArea, saveFile } from '../../ui/controls.js';
import { div, h, link, setChildren } from '../../ui/dom.js';
import { count } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import type { PageContext } from '../../ui/navigation.js';
import { type Column, table } from '../../ui/table.js';
import { getStudents, staffPage, studentHash } from '../common.js';

type Roster = Schemas['RosterResponse'];

const BYTE_ORDER_MARK = '\uFEFF';
const CONTACT: Column<Pick<Person, 'email' | 'studentNumber'>>[] = [
  { name: 'Email', value: ({ email }) => email },
  { name: 'Student number', value: ({ studentNumber }) => studentNumber },
];

function importRoster(body: ArrayBuffer, dryRun: boolean): Promise<Roster> {
  return post('/v1/students/import', { query: { dryRun }, body });
}

function countsOf({ students, skipped }: Roster): string {
  const added = students.filter(({ isNew }) => isNew).length;
  return `${count(added, 'new student')}, ${count(students.length - added, 'known one')}, ${count(skipped.length, 'row')} skipped.`;
}

function preview(roster: Roster, fileName: string, onImport: () => void): HTMLElement {
  const { students, skipped } = roster;
  const words = h('p', {}, h('strong', {}, `${fileName}: `), `${countsOf(roster)} Nothing has changed yet.`);
  return div(
    'stack',
    notice('info', div('row spread', words, students.length > 0 && button('primary', onImport, 'Import'))),
    skipped.length > 0 &&
      table('Skipped rows', skipped, [
        { name: 'Skipped line', value: ({ line }) => line },
        { name: 'Reason', value: ({ reason }) => reason },
      ]),
    table('Students in the file', students, [
      { name: 'Name', value: ({ name }) => name },
      ...CONTACT,
      {
        name: 'State',
        value: ({ isNew }) => Number(isNew),
        show: ({ isNew }) => (isNew ? badge('New', 'good') : badge('Known')),
      },
    ]),
  );
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvCell(text: string): string {
  const inert = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** The new students and their tokens, for a mail merge. The mark tells Excel that it is UTF-8. */
function tokensFile(students: readonly Schemas['RosterStudent'][]): Blob {
  const rows = students.flatMap(({ name, email, studentNumber, token }) =>
    token === undefined ? [] : [[name, email ?? '', studentNumber ?? '', token]],
  );
  const lines = [['name', 'email', 'studentNumber', 'token'], ...rows].map(
    (row) => `${row.map(csvCell).join(',')}\r\n`,
  );
  return new Blob([BYTE_ORDER_MARK, lines.join('')], { type: 'text/csv' });
}

/** Tokens are told only once, so their file is saved without waiting to be asked. */
function importResult(roster: Roster): HTMLElement {
  const done = h('strong', {}, `Imported: ${countsOf(roster)}`);
  if (!roster.students.some(({ isNew }) => isNew)) return notice('good', done);
  const save = (): void => saveFile('tokens.csv', tokensFile(roster.students));
  save();
  const words = h('p', {}, done, ' Their tokens are in tokens.csv. Keep it: they cannot be shown again.');
  return notice('good', div('row spread', words, button('', save, icon('download'), 'Download again')));
}

function studentList(students: readonly Person[]): HTMLElement {
  if (students.length === 0) {
    return empty('No students yet', muted('Import a roster to give each of them a token.'));
  }
  const name: Column<Person> = {
    name: 'Name',
    value: (student) => student.name,
    show: (student) => link(studentHash(student.id), '', student.name),
  };
  return card(count(students.length, 'student'), table('Students', students, [name, ...CONTACT]));
}

export async function rosterPage({ signal }: PageContext): Promise<HTMLElement> {
  const list = div('stack', studentList(await getStudents(signal)));
  const resultArea = new ResultArea();
  const commit = async (bytes: ArrayBuffer): Promise<HTMLElement> => {
    const result = importResult(await importRoster(bytes, false));
    setChildren(list, await getStudents(signal).then(studentList, errorNotice));
    return result;
  };
  const picker = filePicker('Choose a roster file', resultArea, async (bytes, name) =>
    preview(await importRoster(bytes, true), name, () => void resultArea.run(() => commit(bytes))),
  );
  const advice = muted(
    'A Canvas, Moodle or Gradescope export, or your own CSV file. You see what it holds before anything changes.',
  );
  const note = 'Importing again adds late students, and keeps all tokens and marks.';
  return staffPage('Students', note, card('Import a roster', advice, picker, resultArea.element), list);
}
