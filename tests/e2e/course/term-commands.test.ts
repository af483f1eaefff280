import fs from 'node:fs';
import path from 'node:path';
import { sit, unique, useCourse, WALK } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { runCommand } from './run-command';

const course = useCourse(scratchSqlite);
const folder = scratchDir();
const staff = (...args: string[]) => runCommand([...args, '--db', course.database]);

function fileWith(content: string) {
  const file = path.join(folder, unique('file'));
  fs.writeFileSync(file, content);
  return file;
}

test('an assignment is previewed, added and replaced', async () => {
  const file = (attempts: number) => fileWith(JSON.stringify({ id: 'mended', attempts, tasks: [WALK] }));
  const stored = async () => (await course.staff.get('/v1/assignments/mended')).body.attempts;
  expect((await staff('assignment', 'add', file(1), '--dry-run')).stdout).toContain('Would add "mended"');
  expect(await stored()).toBeUndefined();
  await staff('assignment', 'add', file(1));
  expect((await staff('assignment', 'add', file(2), '--dry-run')).stdout).toContain(
    'assignment replace would',
  );
  await staff('assignment', 'replace', 'mended', file(2), '--dry-run');
  expect(await stored()).toBe(1);
  await staff('assignment', 'replace', 'mended', file(2));
  expect(await stored()).toBe(2);
  await sit(await course.enrol(), 'mended', []);
  expect((await staff('assignment', 'replace', 'mended', file(3))).refusal).toContain('cannot be replaced');
});

test('late work is allowed, changed and explained', async () => {
  const closesAt = new Date(Date.now() - 60_000).toISOString();
  const [student, id] = [await course.enrol(), await course.set({ closesAt })];
  const change = (...flags: string[]) => staff('assignment', 'change', id, ...flags);
  expect((await change('--penalty-per-day', '0.1')).refusal).toContain('--late-until');
  await change('--late-until', '2100-01-01T00:00Z', '--penalty-per-day', '0.1');
  await change('--description-file', fileWith('\ufeffWin **fast**.\r\n'));
  await sit(student, id, ['ddd']);
  expect((await change('--penalty-per-day', '0.07', '--dry-run')).stdout).toMatch(
    /less 7% a day[^]* {2}Win \*\*fast[^]*would move 1 grade/,
  );
  expect((await staff('assignment', 'review', id, student.email)).stdout).toMatch(
    /Grade +9 of 10[^]*Attempt 1: 9 of 10[^]*1 day late, less 10%/,
  );
  expect((await staff('grades', id)).stderr).toContain('still open for late work');
  expect((await change('--late-until', 'none')).stdout).toContain('That moved 1 grade.');
  expect(await course.gradeOf(id, student)).toMatchObject({ score: 10 });
});

test('an override is given, shown, exported and withdrawn', async () => {
  const [student, id] = [await course.enrol(), await course.set()];
  const override = (...flags: string[]) => staff('assignment', 'override', id, student.email, ...flags);
  expect((await override('--score', '5')).refusal).toContain('--reason');
  await override('--score', '5', '--reason', 'Appeal');
  for (const args of [
    ['assignment', 'show', id],
    ['assignment', 'review', id, student.email],
    ['grades', id],
  ]) {
    expect((await staff(...args)).stdout).toContain('set to 5 (Appeal)');
  }
  const canvas = await staff('grades', id, '--format', 'canvas', '--title', 'Week 3', '--max-score', '100');
  expect(canvas.stdout).toMatch(/,Week 3\nPoints Possible,+100\n[^\n]*,50\n$/);
  expect(canvas.stderr).toMatch(/Left out \d+ students?, whose marks will stay as they are/);
  await override('--excused', '--reason', 'Ill');
  expect((await staff('grades', id, '--format', 'moodle')).stderr).toContain('1 excused');
  await override('--withdraw');
  expect(await course.gradeOf(id, student)).toMatchObject({ score: null, excused: false });
});
