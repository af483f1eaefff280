import { readFileSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { type Files, zipOf } from '../../support/archives';
import { describeWithSandbox } from '../../support/needs';
import { edited, PLAIN, readProgram } from '../check-boxed-in/programs';
import { readRows } from './support';
import { canvasGradebook, follow, FOR_BOXED_IN, FOR_CHASER, marksOf, PAIR } from './walk-through';

const FAULTY = edited(PLAIN, ['return covered;', 'return 1;']);
const cp437 = { encode: (name: string) => iconv.encode(name, 'cp437') };
const right = { 'project2.c': PLAIN };

interface HandIn {
  name?: string;
  /** Missing for a text entry. */
  files?: Files;
  /** Out of 100. Missing if it cannot be marked. */
  score?: number;
  review?: RegExp;
  /** What the gradebook holds already, or null if it does not have the student. */
  mark?: string | null;
  isKeptOut?: boolean;
}

const CLASS: HandIn[] = [
  { name: 'Sam Sample', files: right, score: 100 },
  { name: 'Sam Sample', files: { 'project2.c': FAULTY }, score: 90 },
  { name: 'Zoë Peña', files: right, score: 100 },
  { name: '王 小明', files: { '作业.c': FAULTY }, score: 90 },
  { files: { 'Project2.c': PLAIN }, score: 100 },
  { files: { 'project2 (1).c': PLAIN }, score: 100 },
  { files: { 'project2.c.txt': PLAIN }, score: 100 },
  { files: { 'project2.cpp': PLAIN }, score: 100 },
  { files: { 'my_2027_answer.c': FAULTY }, score: 90 },
  { files: { 'project2-1.c': PLAIN }, score: 100 },
  { files: { project2: PLAIN }, score: 100 },
  { files: { 'project2.c': Buffer.from(`\ufeff${PLAIN.replaceAll('\n', '\r\n')}`, 'utf16le') }, score: 100 },
  { files: { 'project2.c': readProgram('visual-studio.c') }, score: 100 },
  { files: { 'a.c': PLAIN, 'report.pdf': '%PDF-1.4', 'notes.txt': 'MakeBox() was hard.' }, score: 100 },
  { files: { 'main.c': '#include "parts.h"\n', 'parts.h': PLAIN }, score: 100 },
  { files: { 'a.c': PLAIN, 'a copy.c': PLAIN }, score: 100 },
  { files: { 'p.zip': zipOf({ 'p/project2.c': PLAIN, '__MACOSX/p/._project2.c': '\0\x05' }) }, score: 100 },
  {
    files: { 'p.zip': zipOf({ 'Übung\\Lösung.c': FAULTY, 'Übung\\Debug\\a.exe': 'MZ\0\0' }, cp437) },
    score: 90,
  },
  { files: { 'p.zip': zipOf({ 'q.zip': zipOf(right) }) }, score: 100 },
  {
    files: { 'p.zip': zipOf({ ...right, '../x.c': FAULTY }) },
    score: 100,
    review: /leading out.*\.\.\/x\.c/,
  },
  { files: { 'old.c': PLAIN, 'project2.c': FAULTY }, score: 90, review: /Several candidates.*old\.c/ },
  { files: { 'project2.c': 'int main(void) {}', 'b.c': PLAIN }, score: 100 },
  { files: { 'report.pdf': '%PDF-1.4' }, score: 0, review: /No source/ },
  { files: { 'p.rar': 'Rar!\x1a' }, review: /Not marked.*only zip/, mark: '12.00', isKeptOut: true },
  { files: { 'p.zip': zipOf(right).subarray(0, 99) }, review: /Not marked.*cut short/, isKeptOut: true },
  { files: { 'p.zip': zipOf(right, { size: 2 ** 31 }) }, review: /Not marked.*larger/, isKeptOut: true },
  { review: /Not marked.*no file/, mark: '3.00', isKeptOut: true },
  { files: right, score: 100, review: /No match/, mark: null, isKeptOut: true },
  { files: right, score: 100, review: /replaces the mark of 5/, mark: '5.00' },
  { name: '=1+1 <b>', files: { 'project2.c': FAULTY }, score: 90 },
];
const STUDENTS = CLASS.map((handIn, at) => ({
  name: `Student ${at}x`,
  mark: '',
  ...handIn,
  id: String(700 + at),
}));
const ENROLLED = [
  ...STUDENTS.filter(({ mark }) => mark !== null),
  { name: 'Abe Absent', id: '1', mark: '7.00' },
];
const MAXIMUM = 15;

/** Checks each student's row, gradebook cell and feedback. */
function expectReturned(returned, marks: string[][], feedbackFor: (id: string) => RegExp) {
  const rows = readRows(path.join(returned.cwd, 'marks.csv'));
  expect(rows).toHaveLength(30);
  for (const { id, score, review = /^(Late.*)?$/ } of STUDENTS) {
    expect(rows.find((row) => row.id === id)).toMatchObject({
      id,
      score: String(score ?? ''),
      review: expect.stringMatching(review),
    });
    const reports = Object.keys(returned.feedback).filter((name) => feedbackFor(id).test(name));
    expect(reports.map((name) => returned.feedback[name])).toEqual(
      score === undefined ? [] : [expect.stringContaining(`Boxed In: ${score} out of 100`)],
    );
  }
  const given = STUDENTS.filter(({ isKeptOut }) => !isKeptOut);
  expect(marks).toEqual(given.map(({ id, score }) => [id, String((MAXIMUM * score) / 100)]));
  expect(returned.summary).toContain('26 of 30 hand-ins marked.');
  expect(returned.summary).toContain('Abe Absent');
  return rows;
}

describeWithSandbox('the walk-through', () => {
  test('returns 30 mixed hand-ins to Canvas', async () => {
    let attachment = 90_000;
    const download = STUDENTS.flatMap(({ name, id, files }, at) => {
      const owner = `${name.toLowerCase().replace(/[^\p{L}\d]/gu, '')}${at % 10 === 4 ? '_LATE' : ''}_${id}`;
      if (!files) return [[`${owner}_text.html`, '<p>Sorry.</p>']];
      return Object.entries(files).map(([file, content]) => [`${owner}_${++attachment}_${file}`, content]);
    });
    const returned = await follow(
      [...FOR_BOXED_IN, '--column', 'Project 2'],
      Object.fromEntries(download),
      canvasGradebook(ENROLLED),
    );
    const marks = returned.gradebook.slice(1).map((row) => [row.ID, row['Project 2 (31)']]);
    const rows = expectReturned(returned, marks, (id) => new RegExp(`_${id}_9\\d+_`));
    expect(rows.filter(({ review }) => review.includes('Late')).map(({ id }) => id)).toEqual([
      '704',
      '714',
      '724',
    ]);
    expect(download.map(([name]) => name)).toEqual(expect.arrayContaining(Object.keys(returned.feedback)));
  }, 300_000);

  test('returns 30 mixed hand-ins to Moodle', async () => {
    const download = STUDENTS.flatMap(({ name, id, files }) => {
      const owner = `${name}_${id}_assignsubmission`;
      if (!files) return [[`${owner}_onlinetext/onlinetext.html`, '<p>Sorry.</p>']];
      return Object.entries(files).map(([file, content]) => [`${owner}_file/${file}`, content]);
    });
    const returned = await follow(FOR_BOXED_IN, Object.fromEntries(download), [
      [
        'Identifier',
        'Full name',
        'Status',
        'Grade',
        'Maximum Grade',
        'Grade can be changed',
        'Last modified (grade)',
      ],
      ...ENROLLED.map(({ name, id, mark }) => [
        `Participant ${id}`,
        name,
        'Submitted',
        mark,
        '15.00',
        'Yes',
        '-',
      ]),
    ]);
    const marks = returned.gradebook.map((row) => [row.Identifier.replace('Participant ', ''), row.Grade]);
    expectReturned(returned, marks, (id) => new RegExp(`_${id}_assignsubmission_file/feedback.txt$`));
  }, 300_000);

  test('returns CHASER programs', async () => {
    const source = readFileSync(path.join(__dirname, '../check-chaser/programs/cases/control.cpp'));
    const download = {
      'a_1_8_game.zip': zipOf({ 'game/main.cpp': source }),
      'b_2_9_main-1.cpp': 'int main( {',
    };
    expect(marksOf(await follow(FOR_CHASER, download, PAIR))).toEqual(['15', '0']);
  }, 300_000);
});
