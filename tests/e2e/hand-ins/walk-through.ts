import { readFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { type Files, folderWith, readZip, zipOf } from '../../support/archives';
import { gridref } from '../../support/cli';
import { commandsOf } from '../../support/manual';
import { readRows } from './support';

export const [FOR_CLIENTS, FOR_BOXED_IN, FOR_CHASER, FOR_ADDED_GAME] = commandsOf(
  'marking-a-class.md',
  '2. Run',
);

/** Runs one of the page's commands on a download, and reads what it returns. */
export async function follow(command: string[], download: Files, gradebook: string[][], others: Files = {}) {
  const cwd = folderWith({
    'submissions.zip': zipOf(download),
    'grades.csv': stringify(gradebook),
    ...others,
  });
  expect(await gridref(command, { cwd })).toMatchObject({ status: 0 });
  return {
    cwd,
    gradebook: readRows(path.join(cwd, 'returned/gradebook.csv')),
    feedback: await readZip(path.join(cwd, 'returned/feedback.zip')),
    summary: readFileSync(path.join(cwd, 'returned/summary.html'), 'utf8'),
  };
}

export const canvasGradebook = (students) => [
  ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Project 2 (31)', 'Current Score'],
  ['    Points Possible', '', '', '', '', '15.00', '(read only)'],
  ...students.map(({ name, id, mark }) => [name, id, `00${id}`, `s${id}`, 'A', mark, '']),
];

export const PAIR = canvasGradebook([
  { name: 'A', id: '1' },
  { name: 'B', id: '2' },
]);
export const marksOf = ({ gradebook }) => gradebook.slice(1).map((row) => row['Project 2 (31)']);
