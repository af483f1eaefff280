import { sit, useCourse } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { runCommand } from './run-command';

const course = useCourse(scratchSqlite);
const staff = (...args: string[]) => runCommand([...args, '--db', course.database]);

test('extend and override say what they do, and store nothing in a dry run', async () => {
  const late = { until: '2100-01-01T00:00Z', penaltyPerDay: 1 };
  const [student, id] = [
    await course.enrol('Ada'),
    await course.set({ closesAt: '2020-01-01T00:00Z', late }),
  ];
  const run = (command: string, ...flags: string[]) =>
    staff('assignment', command, id, student.email, ...flags);
  await sit(student, id, ['ddd']);
  expect((await run('extend', '--closes-at', '2099-01-01T00:00Z', '--reason', 'Ill')).stdout).toMatch(
    /\(Ill\)\.\nThat moved 1 grade\.[^]*Ada +lab\d+ +0 of 10 +10 of 10/,
  );

  const audited = await course.audited();
  const withdrawal = await run('extend', '--withdraw', '--dry-run');
  expect(withdrawal.stdout).toMatch(
    /would be back on[^]*would move 1 grade\. Nothing was stored[^]*10 of 10 +0 of 10/,
  );
  expect(withdrawal.stderr).toMatch(
    /closing time goes back from 209\S+ \S+ \S+ to 20\S+ \S+ \S+, which has passed/,
  );
  const excusal = await run('override', '--excused', '--reason', 'Ill', '--dry-run');
  expect(excusal.stdout).toMatch(/would be excused[^]*10 of 10 +excused/);
  expect(excusal.stderr).toContain('Ada earned 10, and is excused');
  expect(await course.audited()).toEqual(audited);

  await run('override', '--score', '9', '--reason', 'Appeal');
  await staff('assignment', 'change', id, '--task', 'walk', '--points', '5');
  expect((await staff('grades', id, '--format', 'canvas')).stderr).toContain('above the maximum of 5');
});
