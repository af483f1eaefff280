import { parse } from 'csv-parse/sync';
import { writeGradebook, writeTokenSheet } from '../../../src/course/grades/gradebook';
import { readRoster } from '../../../src/course/people/roster/read';

const LAB = { title: 'Lab 3', maxScore: 30, taskIds: ['first', 'hunt'] };
const FORMATS = ['csv', 'canvas', 'moodle'] as const;

const canvas = {
  student: 'One, Student',
  id: '101',
  sisUserId: '00123',
  sisLoginId: 'sone001',
  section: 'A',
};
const ONE = { id: 's1', name: 'Student One', email: null, studentNumber: '00123', canvas };
const TWO = { id: 's2', name: 'Student Two', email: 'two@example.edu', studentNumber: '00456', canvas: null };
const THREE = {
  id: 's3',
  name: 'Student Three',
  email: 'three@example.edu',
  studentNumber: null,
  canvas: null,
};
const ROWS = [
  { student: ONE, score: 22.5, attempts: 2, kept: { taskScores: [10, 12.5] } },
  { student: TWO, score: 0, attempts: 1, kept: { taskScores: [0, 0] } },
  { student: THREE, score: null, attempts: 0 },
];

const write = async (...args) => (await writeGradebook(...args)).text;

async function everyExport(name: string) {
  const student = { ...TWO, name };
  const gradebooks = await Promise.all(
    FORMATS.map((format) => write(format, LAB, [{ ...ROWS[1], student }])),
  );
  return [...gradebooks, writeTokenSheet([{ ...student, token: 'secret' }])];
}

test('csv has a column for each task', async () => {
  expect(await write('csv', LAB, ROWS))
    .toBe(`studentId,name,email,studentNumber,score,maxScore,attempts,task:first,task:hunt
s1,Student One,,00123,22.5,30,2,10,12.5
s2,Student Two,two@example.edu,00456,0,30,1,0,0
s3,Student Three,three@example.edu,,,30,0,,
`);
});

test('canvas echoes what was imported, and puts no other id in ID', async () => {
  expect(await write('canvas', LAB, ROWS)).toBe(`Student,ID,SIS User ID,SIS Login ID,Section,Lab 3
Points Possible,,,,,30
"One, Student",101,00123,sone001,A,22.5
Student Two,,00456,two@example.edu,,0
`);
});

test('moodle has only students, and only those with a mark', async () => {
  expect(await write('moodle', LAB, ROWS)).toBe(`Name,ID number,Email address,Lab 3
Student One,00123,,22.5
Student Two,00456,two@example.edu,0
`);
});

test('the token sheet has a row for each student', () => {
  expect(writeTokenSheet([{ ...TWO, token: 'secret' }])).toBe(
    'name,email,studentNumber,token,login\nStudent Two,two@example.edu,00456,secret,\n',
  );
});

test.each([
  ['Final Score', 'Final-Score'],
  ['Lab 3 Current Grade and Final Points', 'Lab 3 Current-Grade and Final-Points'],
  ['Final lab', 'Final lab'],
  ['ID', 'ID marks'],
  ['=1+1', "'=1+1"],
])('the title %s heads its Canvas column as %s', async (title, heading) => {
  expect(parse(await write('canvas', { ...LAB, title }, []))[0][5]).toBe(heading);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)'])('the name %s stays text in every export', async (name) => {
  for (const text of await everyExport(name)) {
    expect(parse(text).at(-1)).toContain(`'${name}`);
    expect(readRoster({ text: text.replace('studentId', 'key'), encoding: 'UTF-8' }).students).toMatchObject([
      { name },
    ]);
  }
});

test('a file starts with a byte-order mark only if Excel needs one', async () => {
  for (const text of await everyExport('Élève')) expect(text).toMatch(/^\ufeff[a-z]/i);
  for (const text of await everyExport('Student')) expect(text).toMatch(/^[a-z]/i);
});

test('a long file has every row once, and one mark for a name near its end', async () => {
  const rows = Array.from({ length: 3_000 }, (_, index) => ({
    ...ROWS[1],
    student: { ...TWO, name: index === 2_990 ? 'Élève' : `Student ${index}` },
  }));
  const text = await write('moodle', LAB, rows);
  expect(text.lastIndexOf('\ufeff')).toBe(0);
  expect(parse(text, { from: 2 }).map(([name]) => name)).toEqual(rows.map(({ student }) => student.name));
});
