import fs from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { CORRIDOR, HUNT, sit, start, unique, useCourse, WALK } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { runCommand } from './run-command';

const course = useCourse(scratchSqlite);
const folder = scratchDir();
const staff = (...args: string[]) => runCommand([...args, '--db', course.database]);
const newPath = () => path.join(folder, unique('file'));

function fileWith(content: string, file = newPath()) {
  fs.writeFileSync(file, content);
  return file;
}

const newRoster = (name = 'Student New') => fileWith(`Name,Email\n${name},${unique('new')}@example.edu\n`);

describe('where there is no database', () => {
  test.each([
    'levels list',
    'levels delete a',
    'roster list',
    'token list',
    'token revoke a',
    'token replace --all',
    'assignment list',
    'assignment change a --attempts 2',
    'grades a',
  ])('%s makes none', async (line) => {
    const db = newPath();
    expect((await runCommand([...line.split(' '), '--db', db])).refusal).toContain(`no database at ${db}`);
    expect(fs.existsSync(db)).toBe(false);
  });

  test('a dry run makes none, and an import says that it makes one', async () => {
    const db = newPath();
    const args = ['roster', 'import', newRoster(), '--db', db];
    expect((await runCommand([...args, '--dry-run'])).stdout).toMatch(
      /new +Student New[^]*Would add 1 student/,
    );
    expect(fs.existsSync(db)).toBe(false);
    expect((await runCommand([...args, '--tokens', newPath()])).stderr).toBe(
      `Making a new database at ${db}.\n`,
    );
  });

  test('nothing is added to one in memory', async () => {
    expect((await runCommand(['token', 'add-staff', 'Tutor', '--db', ':memory:'])).refusal).toContain(
      'is lost',
    );
  });
});

describe('levels', () => {
  test('one bad file does not stop the others, but the exit status is 2', async () => {
    fileWith('Only notes.', path.join(folder, 'notes.txt'));
    fileWith(`#####\n#$ .#\n#####\n\n${CORRIDOR}\n`, path.join(folder, 'Week 1.txt'));
    const args = ['levels', 'import', 'notes.txt', 'absent.sok', 'Week 1.txt', '--db', course.database];
    const { status, stdout, stderr } = await gridref(args, { cwd: folder });

    expect(status).toBe(2);
    expect(stdout).toMatch(
      /imported 1 level as "week-1", and rejected 1.\n +Hidden.*gridref levels publish week-1/,
    );
    expect(stderr).toMatch(
      /notes.txt: [^]*Cannot read absent.sok[^]*Level 1, line 1: [^]*Imported 1 of 3 files/,
    );
  });

  test('a collection is published, listed, hidden, exported and deleted', async () => {
    const [file, out] = [fileWith(CORRIDOR), `${newPath()}.slc`];
    const seen = async () => (await course.anonymous.get('/v1/collections/mine/levels/1')).status;
    await staff('levels', 'import', file, '--id', 'mine', '--publish');
    expect(await seen()).toBe(200);
    expect((await staff('levels', 'import', file, '--id', 'mine')).refusal).toContain('already a collection');
    expect((await staff('levels', 'import', file, file, '--id', 'both')).refusal).toContain('--id');

    await staff('levels', 'unpublish', 'mine');
    expect(await seen()).toBe(404);
    expect((await staff('levels', 'list')).stdout).toMatch(/^mine +1 +hidden/m);
    await staff('levels', 'export', 'mine', '--out', out);
    expect(fs.readFileSync(out, 'utf8')).toContain('<L>#@ $ .#</L>');
    await staff('levels', 'publish', 'mine');
    expect(await seen()).toBe(200);
    await staff('levels', 'delete', 'mine');
    expect(await seen()).toBe(404);
  });
});

describe('the tokens file', () => {
  test.each([
    ['is there already', () => fileWith('earlier tokens'), 'already exists'],
    ['cannot be made', () => path.join(newPath(), 'tokens.csv'), 'no such file or directory'],
  ])('stops any change if it %s', async (_, name, cause) => {
    const [file, student] = [name(), await course.enrol()];
    const before = await course.staff.get('/v1/students');
    for (const args of [
      ['roster', 'import', newRoster()],
      ['token', 'replace', '--all'],
    ]) {
      expect((await staff(...args, '--tokens', file)).refusal).toContain(cause);
    }
    await course.staff.get('/v1/students').expect(200, before.body);
    await student.get('/v1/me').expect(200);
    if (fs.existsSync(file)) expect(fs.readFileSync(file, 'utf8')).toBe('earlier tokens');
  });

  test('is not left behind by a roster that is refused', async () => {
    const [roster, file] = [fileWith('Colour\nRed\n'), newPath()];
    expect((await staff('roster', 'import', roster, '--tokens', file)).refusal).toContain(`${roster}: `);
    expect(fs.existsSync(file)).toBe(false);
  });

  test('keeps a name like =1+1 as text', async () => {
    const file = newPath();
    await staff('roster', 'import', newRoster('=1+1'), '--tokens', file);
    expect(fs.readFileSync(file, 'utf8')).toMatch(/^name,email,studentNumber,token,login\n'=1\+1,/);
  });

  test('stops any change if the disk fills while it is written', async () => {
    const [file, student] = [newPath(), await course.enrol()];
    const before = await course.staff.get('/v1/students');
    for (const args of [
      ['roster', 'import', newRoster()],
      ['token', 'replace', '--all'],
      ['token', 'replace', '--unused'],
      ['token', 'replace', student.email],
    ]) {
      const flush = jest.spyOn(fs, 'fsyncSync').mockImplementation(() => {
        throw new Error('ENOSPC: no space left on device, fsync');
      });
      const { refusal } = await staff(...args, '--tokens', file);
      flush.mockRestore();
      expect(refusal).toBe(`Cannot write ${file}: no space left on device. Nothing was changed.`);
      expect(fs.existsSync(file)).toBe(false);
    }
    await course.staff.get('/v1/students').expect(200, before.body);
  });
});

describe('a person', () => {
  const ROSTER =
    'Name,Email,ID\nStudent Öne,first@example.edu,007\nStudent Twin,a@example.edu,7\nStudent Twin,b@example.edu,8';
  let id: string;
  beforeAll(async () => ([{ id }] = (await course.staff.post('/v1/students/import', ROSTER)).body.students));

  test.each(['FIRST@example.edu', '007', 'student öne', 'O\u0308ne, Student'])(
    'is found by %s',
    async (typed) => {
      const { stdout } = await staff('token', 'replace', typed);
      expect((await course.as(stdout.trim()).get('/v1/me')).body.id).toBe(id);
    },
  );

  test('is found by id, and listed as revoked', async () => {
    await staff('token', 'revoke', id);
    expect((await staff('token', 'list')).stdout).toMatch(
      /^student +revoked +Student Öne +first@example.edu +007/m,
    );
    expect((await staff('roster', 'list')).stdout).toMatch(new RegExp(`^Student Öne .* ${id}$`, 'm'));
  });

  test.each([
    ['Student Twin', /fits 2 people.*\n.*a@example.edu.*\n.*b@example.edu/],
    ['öne', /Did you mean:\n.*first@example.edu/],
    ['', /There is no student or member of staff ""/],
  ])('is never guessed from "%s"', async (typed, message) => {
    expect((await staff('token', 'revoke', typed)).refusal).toMatch(message);
  });
});

describe('assignment', () => {
  const assignment = (line: string) => staff('assignment', ...line.split(' '));

  test('add prints pars, baselines and warnings; list and delete follow it', async () => {
    const added = await staff(
      'assignment',
      'add',
      fileWith(JSON.stringify({ id: 'added', tasks: [WALK, HUNT] })),
    );
    expect(added.stdout).toMatch(/^walk +solve +10 +par 3,[^]*path-finder scores 20 of 20/m);
    expect(added.stderr).toContain('Warning: There is no closesAt');
    expect((await assignment('list')).stdout).toMatch(/^added +open +never +30/m);
    await assignment('delete added');
    expect((await assignment('show added')).refusal).toContain('no assignment "added"');
  });

  test.each([
    [
      '--title New --keep last --attempts 5 --time-limit 60',
      { title: 'New', keep: 'last', attempts: 5, timeLimitSeconds: 60 },
    ],
    ['--practice off --leaderboard on', { practice: false, leaderboard: true }],
    [
      '--opens-at 2030-01-02T00:00+13:00 --closes-at none',
      { opensAt: '2030-01-01T11:00:00.000Z', closesAt: null },
    ],
    [
      '--task walk --points 2.5 --efficiency 1',
      { tasks: [{ points: 2.5, efficiency: 1, void: false }, { void: true }] },
    ],
    ['--task hunt --partial 0', { tasks: [{}, { partial: 0, void: true }] }],
    ['--task walk --partial 0.25', { tasks: [{ partial: 0.25 }, {}] }],
    [
      '--task hunt --full-marks-at 0.8 --close-hints on',
      { tasks: [{}, { fullMarksAt: 0.8, closeHints: true }] },
    ],
    ['--task hunt --no-void', { maxScore: 30 }],
  ])('change %s', async (flags, expected) => {
    const id = await course.set({ closesAt: '2999-01-01T00:00Z', tasks: [WALK, { ...HUNT, void: true }] });
    expect((await assignment(`change ${id} ${flags}`)).refusal).toBe('');
    expect((await course.staff.get(`/v1/assignments/${id}`)).body).toMatchObject(expected);
  });

  test.each([
    ['change ID', 'Say what to change'],
    ['change ID --points 5', '--task: must name one task'],
    ['change ID --task walk --points 5 --task hunt --points 6', '--task: must name one task'],
    ['change ID --task walk', 'needs --points'],
    ['change ID --task walk --points ten', 'Give a number'],
    ['change ID --closes-at 2030-01-01T09:00', '--closes-at: "2030-01-01T09:00" has no time zone'],
    ['extend ID 007', 'Give --closes-at'],
    ['extend ID 007 --withdraw --extra-attempts 1', 'cannot be used with'],
    ['review ID 007 --task nope', 'choose from walk'],
  ])('%s is refused', async (line, message) => {
    expect((await assignment(line.replace('ID', await course.set()))).refusal).toContain(message);
  });

  test('extend keeps what it does not mention, and warns if it is of no use', async () => {
    const [id, student] = [await course.set({ closesAt: '2001-01-01T00:00Z' }), await course.enrol()];
    const extend = (flags: string) => assignment(`extend ${id} ${student.email} ${flags}`);
    const stored = async () => (await course.staff.get(`/v1/assignments/${id}/extensions`)).body.items;
    expect((await extend('--extra-attempts 2')).stderr).toContain('Add --closes-at');
    expect((await extend('--closes-at 2999-01-01T00:00Z')).stderr).toBe('');
    await extend('--extra-seconds 30');
    expect(await stored()).toMatchObject([
      { closesAt: '2999-01-01T00:00:00.000Z', extraAttempts: 2, extraSeconds: 30 },
    ]);
    expect((await staff('grades', id)).stderr).toContain('still open for 1 student with an extension');

    await extend('--closes-at none');
    expect(await stored()).toMatchObject([{ closesAt: null, extraAttempts: 2 }]);
    await extend('--withdraw');
    expect(await stored()).toEqual([]);
  });

  test('review shows each attempt, its feedback and its timed requests', async () => {
    const [id, student] = [await course.set(), await course.enrol()];
    const first = await sit(student, id, ['dzddd']);
    await start(student, id);
    await sit(student, id, ['a'], { practice: true });
    const review = async (flags = '') => (await assignment(`review ${id} ${student.email}${flags}`)).stdout;

    const text = await review();
    expect(text).toMatch(/Grade +10 of 10, from attempt 1 \(the best\)\nAttempts +2 counted, 1 for practice/);
    expect(text).toMatch(/Attempt 1: 10 of 10[^]*Solved in 3 moves[^]*Attempt 2: still open/);
    expect(text).toContain(`/#/watch/${first.games[0].watchId}`);
    expect(text).toMatch(/1 +\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d\d:\d\d +\+[\d.]+ s +moves dzddd/);
    expect(await review(' --attempt 2')).not.toContain('dzddd');
    expect(await review(' --practice')).toMatch(/Practice attempt 1: 0 of 10[^]*moves a\n.*close/);
  });

  test("show gives times in the machine's zone", async () => {
    const id = await course.set({ closesAt: '2030-01-01T02:00Z' });
    const { stdout } = await gridref(['assignment', 'show', id, '--db', course.database], {
      env: { TZ: 'America/St_Johns' },
    });
    expect(stdout).toContain('2029-12-31 22:30:00 -03:30');
  });
});

test('grades gives what the route gives, in each format', async () => {
  const id = await course.set();
  await sit(await course.enrol(), id, ['ddd']);
  const served = (format: string) => course.staff.get(`/v1/assignments/${id}/grades?format=${format}`);
  for (const format of ['csv', 'canvas', 'moodle']) {
    expect((await staff('grades', id, '--format', format)).stdout).toBe((await served(format)).text);
  }
  const out = `${newPath()}.json`;
  await staff('grades', id, '--out', out);
  expect(JSON.parse(fs.readFileSync(out, 'utf8'))).toEqual((await served('json')).body.items);
});
