import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { CORRIDOR, sit, unique, useCourse } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { runCommand } from './run-command';

const course = useCourse(scratchSqlite);
const folder = scratchDir();
const newPath = () => path.join(folder, unique('file'));

async function staff(...args: string[]) {
  const printed = await runCommand([...args, '--db', course.database]);
  expect(printed.refusal).toBe('');
  return printed;
}

function fileWith(content: string | Buffer) {
  const file = newPath();
  fs.writeFileSync(file, content);
  return file;
}

test('an import takes corrections, and lost tokens are noticed and replaced, with their logins', async () => {
  const roster = fileWith('Name,Kennung,Username,Notes\nAlex Sample,1,asam001,\nAlex Sample,2,asam002,');
  const args = ['roster', 'import', roster, '--column', 'Kennung=studentNumber', '--tokens'];
  expect((await staff(...args, newPath())).stdout).toContain(
    'Read "Name" as name, "Kennung" as studentNumber, "Username" as login.\nIgnored "Notes".',
  );
  expect((await staff(...args, newPath())).stdout).toMatch(/2 known students .* token replace --unused/);

  const sheet = newPath();
  await staff('token', 'replace', '--unused', '--tokens', sheet);
  const rows = parse(fs.readFileSync(sheet), { columns: true });
  expect(rows.map(({ login }) => login)).toEqual(['asam001', 'asam002']);
  expect((await course.as(rows[1].token).get('/v1/me')).body.studentNumber).toBe('2');
});

test('a preview says which encoding was used, and takes another', async () => {
  const roster = fileWith(iconv.encode('Name,ID\nŁucja Dąbrowska,77', 'windows-1250'));
  const { stdout } = await staff('roster', 'import', roster, '--dry-run', '--encoding', 'windows-1250');
  expect(stdout).toMatch(/Łucja Dąbrowska.*Read \S+ as windows-1250\./s);
});

test('a preview lists each correction that the roster would undo', async () => {
  const student = await course.enrol();
  await staff('roster', 'edit', student.email, '--name', 'Student Corrected');
  const roster = fileWith(`Name,Email\n${student.name},${student.email}`);
  const { stdout } = await staff('roster', 'import', roster, '--dry-run');
  expect(stdout).toMatch(/^changed +Student/m);
  expect(stdout).toContain(
    `Would change the details of 1 known student:\n  Student Corrected (${student.email})\n    name: "Student Corrected" -> "${student.name}"\n`,
  );
});

test('a duplicate is reported and merged, and a withdrawn student can still be reviewed', async () => {
  const [id, student] = [await course.set(), await course.enrol()];
  await sit(student, id, ['ddd']);
  const { stdout, stderr } = await staff(
    'roster',
    'import',
    fileWith(`Name,Email\n${student.name},moved@example.edu`),
    '--tokens',
    newPath(),
  );
  expect(stderr).toContain(`duplicate of ${student.name} (${student.email})`);
  expect(stdout).toMatch(new RegExp(`leaves out[^]*${student.email}`));

  const preview = await staff('roster', 'merge', student.email, '--into', 'moved@example.edu', '--dry-run');
  expect(preview.stdout).toMatch(
    /^Would merge .*\nThat would move 1 grade\. Nothing was stored\.[^]* no mark +10 of 10/,
  );
  expect(preview.stderr).toContain('is in use, and will stop working');
  await staff('roster', 'merge', 'moved@example.edu', '--into', student.email);
  await staff('roster', 'withdraw', student.name);
  await student.get('/v1/me').expect(401);
  expect((await staff('roster', 'list')).stdout).toMatch(new RegExp(`${student.id} +withdrawn`));
  expect((await staff('assignment', 'review', id, student.name)).stdout).toContain(
    '10 of 10, from attempt 1',
  );
  await staff('roster', 'reinstate', student.name);
  await student.get('/v1/me').expect(200);
});

test("a tutor is added, and their sections and a student's are edited", async () => {
  const student = await course.enrol();
  const tutor = course.as(
    (await staff('token', 'add-tutor', 'Lab tutor', '--section', 'A', '--section', 'B')).stdout.trim(),
  );
  const taught = async () => (await tutor.get('/v1/students')).body.items;
  expect(await taught()).toEqual([]);
  await staff('roster', 'edit', student.email, '--section', 'B', '--student-number', '0099');
  expect(await taught()).toMatchObject([{ id: student.id, studentNumber: '0099' }]);
  await staff('roster', 'edit', 'Lab tutor', '--no-sections');
  expect(await taught()).toEqual((await course.staff.get('/v1/students')).body.items);
});

test('what commands change is audited as theirs', async () => {
  const [id, student] = [await course.set(), await course.enrol()];
  await staff('assignment', 'change', id, '--attempts', '4');
  await staff('assignment', 'extend', id, student.email, '--extra-attempts', '1');
  await staff('levels', 'import', fileWith(CORRIDOR));
  await staff('roster', 'edit', student.email, '--name', 'Student Edited');
  expect(JSON.parse((await staff('audit', '--json')).stdout).slice(-4)).toMatchObject(
    ['assignment.change', 'extension.set', 'collection.create', 'person.change'].map((action) => ({
      action,
      actor: 'command',
    })),
  );
  const { stdout } = await staff('audit', '--person', student.email);
  expect(stdout).toContain(`  name: "${student.name}" -> "Student Edited"\n3 changes.`);
});
