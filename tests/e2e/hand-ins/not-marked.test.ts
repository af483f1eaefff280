import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Marker } from '../../../src/autograder/reports/result';
import { reportOf } from '../../../src/engine/report';
import { folderWith, readZip, zipOf } from '../../support/archives';
import { scratchDir } from '../../support/files';
import { captureRemarks, markClass, readRows, zipFileOf } from './support';

const remarks = captureRemarks();

/** Gives the mark that client.py holds, or else main.py, and says which it read. */
const runClient: Marker = async ({ cwd }) => {
  const name = ['client.py', 'main.py'].find((one) => existsSync(path.join(cwd, one)));
  const score = name ? Number(readFileSync(path.join(cwd, name), 'utf8')) : 0;
  const part = { id: 'all', passed: score === 9, score, maxScore: 9, feedback: '' };
  return { title: 'Lab', note: name, report: reportOf([part]) };
};
const outcomes = async (each: string, args = ['python3', 'client.py']) =>
  Object.fromEntries(
    (await markClass(each, {}, args, runClient)).map((row) => [row.submission, `${row.score}|${row.note}`]),
  );

const WORK = zipOf({ 'work/client.py': '9' });
const DAMAGED = WORK.subarray(0, 40);

test.each([
  ['a subfolder', (name: string, file: string) => `${name}_1/${file}`],
  ['a download', (name: string, file: string) => `${name}_1_2_${file}`],
])('an archive in %s is opened or is not marked, and never decides a 0', async (_, place) => {
  const handIns = {
    zip: { 'p.zip': WORK, 'report.pdf': '' },
    deep: { 'p.zip': zipOf({ 'report.pdf': '', 'code/p.zip': zipOf({ 'a.7z': '' }) }) },
    damaged: { 'p.zip': DAMAGED },
    locked: { 'p.zip': zipOf({ 'client.py': '9' }, { flags: 1 }) },
    rar: { 'p.rar': 'Rar!', 'notes.py': '' },
    spare: { 'client.py': '5', 'old.zip': DAMAGED },
    skeleton: { 'main.py': '9', 'start.zip': zipOf({ 'client.py': '1' }) },
    failing: { 'main.py': '0', 'start.zip': zipOf({ 'client.py': '0' }) },
    stray: { 'notes.py': '', 'p.zip': WORK },
  };
  const files = Object.entries(handIns).flatMap(([name, handIn]) =>
    Object.entries(handIn).map(([file, content]) => [place(name, file), content]),
  );
  expect(await outcomes(folderWith(Object.fromEntries(files)))).toEqual({
    zip_1: '9|client.py',
    deep_1: expect.stringMatching(/^\|Not marked: a\.7z was not opened/),
    damaged_1: expect.stringMatching(/^\|Not marked: p\.zip could not be opened.*cut short/),
    locked_1: '|Not marked: p.zip could not be opened: it needs a password.',
    rar_1: expect.stringMatching(/^\|Not marked: p\.rar was not opened/),
    spare_1: expect.stringMatching(/^5\|client\.py/),
    skeleton_1: expect.stringMatching(/^9\|main\.py/),
    failing_1: expect.stringMatching(/^0\|main\.py/),
    stray_1: expect.stringMatching(/^9\|client\.py Its archives were opened/),
  });
});

test('a doubt about a subfolder is printed, as the CSV has no column for it', async () => {
  await outcomes(folderWith({ 's1/notes.py': '', 's1/p.zip': WORK }));
  expect(remarks()).toContain('s1 needs a look: Its archives were opened');
});

test('a damaged archive that the command opens itself is not marked', async () => {
  expect(await outcomes(zipFileOf({ 'a_1_2_p.zip': DAMAGED }), ['sh', '-c', 'unzip p.zip'])).toEqual({
    a_1: expect.stringMatching(/^\|Not marked/),
  });
});

test('a class in which nobody is marked gets empty scores, no gradebook rows and a full summary', async () => {
  const dir = folderWith({ 'grades.csv': 'Student,ID,Section,Lab (9)\nPoints Possible,,,10\nA,1,X,7\n' });
  const options = { gradebook: path.join(dir, 'grades.csv'), return: dir };
  expect(await markClass(zipFileOf({ 'a_1_2_p.zip': DAMAGED }), options)).toMatchObject([{ score: '' }]);
  expect(readRows(path.join(dir, 'gradebook.csv'))).toMatchObject([{ Student: 'Points Possible' }]);
  expect(readFileSync(path.join(dir, 'summary.html'), 'utf8')).toContain('<li>Not marked: p.zip');
  expect(remarks()).toContain('It lists 1 hand-in to look at.');
});

test('a folder of bare archives is refused with the layout that is expected', async () => {
  await expect(markClass(folderWith({ '001.tar.gz': '', '002.tar.gz': '' }))).rejects.toThrow(
    'in a subfolder of their own, as in 001/001.tar.gz',
  );
});

test.each([
  ['a_1_2_client.py', 'a_1_2_client.py', 'a_1_2_client.py.replays.html'],
  ...['A_1_assignsubmission_file', 's1'].map((folder) =>
    ['client.py', 'feedback.txt', 'replays.html'].map((name) => `${folder}/${name}`),
  ),
])('the replays of %s go back beside its feedback', async (handIn, feedback, replays) => {
  const attachments = { 'replays.html': path.join(folderWith({ saved: '<html>' }), 'saved') };
  const back = scratchDir();
  await markClass(zipFileOf({ [handIn]: '9' }), { return: back }, [], async (context) => ({
    ...(await runClient(context)),
    attachments,
  }));
  expect(await readZip(path.join(back, 'feedback.zip'))).toEqual({
    [feedback]: expect.stringContaining('9 out of 9'),
    [replays]: '<html>',
  });
});
