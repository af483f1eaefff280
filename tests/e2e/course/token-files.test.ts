import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { unavailable } from '../../../src/platform/errors';
import { SqliteDatabase } from '../../../src/platform/db/sqlite/database';
import { CLI } from '../../support/cli';
import { unique, useCourse } from '../../support/course';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { runCommand } from './run-command';

const course = useCourse(scratchSqlite);
const folder = scratchDir();
const staff = (...args: string[]) => runCommand([...args, '--db', course.database]);
const newPath = () => path.join(folder, unique('file'));
const tokensIn = (file: string) => fs.readFileSync(file, 'utf8').match(/gr_[\w-]+/g) ?? [];
const signIn = (tokens: string[]) =>
  Promise.all(tokens.map(async (token) => (await course.as(token).get('/v1/me')).status));

afterEach(() => jest.restoreAllMocks());

/** Puts `wrap` round the command's first commit that touches a token. */
function aroundCommit(wrap: (commit: () => Promise<void>) => Promise<void>) {
  const commit = SqliteDatabase.prototype.commit;
  const spy = jest.spyOn(SqliteDatabase.prototype, 'commit').mockImplementation(function (statements) {
    const run = () => commit.call(this, statements);
    if (!statements.some(({ parts }) => parts.join('').includes('token_hash'))) return run();
    spy.mockRestore();
    return wrap(run);
  });
}

test('a commit that is tried again leaves a file of just the tokens that work', async () => {
  const [early, other, file] = [await course.enrol(), await course.enrol(), newPath()];
  let first: string[];
  aroundCommit(async (commit) => {
    first = tokensIn(file);
    await early.get('/v1/me').expect(200);
    return commit();
  });
  const { stdout } = await staff('token', 'replace', '--unused', '--tokens', file);
  expect(stdout).toContain(`Replaced 1 unused token.\nWrote 1 token to ${file}`);
  expect(await signIn([...first, other.token])).toEqual([401, 401, 401]);
  expect(await signIn([...tokensIn(file), early.token])).toEqual([200, 200]);
});

test('the file is kept when the answer to a commit is lost', async () => {
  const [roster, file] = [newPath(), newPath()];
  fs.writeFileSync(roster, 'Name,Email\nStudent New,new@example.edu');
  aroundCommit((commit) =>
    commit().then(() => Promise.reject(unavailable('The database is not answering.'))),
  );
  const { refusal, stderr } = await staff('roster', 'import', roster, '--tokens', file);
  expect(refusal).toBe('The database is not answering.');
  expect(stderr).toContain(`the tokens in ${file} may not work. Keep that file`);
  expect(await signIn(tokensIn(file))).toEqual([200]);
});

test('a token that cannot be printed is not issued', async () => {
  const student = await course.enrol();
  const child = spawn(process.execPath, [CLI, 'token', 'replace', student.email, '--db', course.database]);
  child.stdout.destroy();
  expect(await text(child.stderr)).toMatch(/Cannot print the token: .*EPIPE.* Nothing was changed/);
  await student.get('/v1/me').expect(200);
});

test('a full disk behind standard output is named in one line, and no token is issued', async () => {
  const student = await course.enrol();
  const args = [CLI, 'token', 'replace', student.email, '--db', course.database];
  const child = spawn(process.execPath, args, { stdio: ['ignore', fs.openSync('/dev/full', 'w'), 'pipe'] });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect(stderr).toMatch(/gridref: Cannot .*: no space left on device\.[^\n]*\n$/);
  expect(status).toBe(2);
  await student.get('/v1/me').expect(200);
});

test('a dry run counts the tokens that then stop working, and writes no file', async () => {
  const [unused, revoked, file] = [await course.enrol(), await course.enrol(), newPath()];
  await course.staff.delete(`/v1/people/${revoked.id}/token`).expect(204);
  const preview = async (who: string) =>
    (await staff('token', 'replace', who, '--dry-run', '--tokens', file)).stdout.split('\n')[1];
  const before = (await course.staff.get('/v1/students')).body;
  const all = before.items.length - 1;

  expect(await preview('--all')).toBe(
    `${all} tokens would stop working, including ${all - 1} tokens in use.`,
  );
  expect(await preview('--unused')).toBe('1 token would stop working, including 0 tokens in use.');
  expect(await preview(unused.email)).toBe('1 token would stop working, including 0 tokens in use.');
  expect(await preview(revoked.email)).toBe('0 tokens would stop working, including 0 tokens in use.');
  await course.staff.get('/v1/students').expect(200, before);
  expect((await staff('token', 'replace', '--all', '--tokens', file)).stdout).toContain(
    `Replaced ${all} tokens.`,
  );
});
