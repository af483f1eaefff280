import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { version } from '../../../package.json';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { cleanEnv, CLI, gridref } from '../../support/cli';
import { scratchSqlite } from '../../support/databases';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';

function expectRefusal({ status, stderr }, cause: RegExp) {
  expect(stderr).toMatch(/^gridref: .*\n$/);
  expect(stderr).toMatch(cause);
  expect(status).toBe(2);
}

test('--help lists the commands and flags, and --version gives the release', async () => {
  expect((await gridref(['--help'])).stdout).toMatch(/serve[^]*backup[^]*prune/);
  expect((await gridref(['serve', '--help'])).stdout).toMatch(/--port[^]*--host[^]*--db/);
  expect(await gridref(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

describe('start-up stops with one line', () => {
  const serve = (args: string[], env = {}, cwd = scratchDir()) =>
    gridref(['serve', '--port', '0', ...args], { env, cwd });

  test('for a bad setting, before anything is written', async () => {
    const cwd = scratchDir();
    expectRefusal(await serve([], { GRIDREF_RATE_LIMIT: 'fast' }, cwd), /GRIDREF_RATE_LIMIT/);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('for PostgreSQL without a staff token', async () => {
    expectRefusal(await serve(['--db', `postgres:///gridref?host=${scratchDir()}`]), /GRIDREF_STAFF_TOKEN/);
  });

  test('for a port in use', async () => {
    const squatter = createServer().listen(0, '127.0.0.1');
    await once(squatter, 'listening');
    const { port } = squatter.address();
    const result = await serve(['--port', String(port)]);
    squatter.close();
    expectRefusal(result, new RegExp(`Port ${port} is already in use`));
  });
});

const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
const runUnprivileged = (args: string[]) =>
  spawnSync(process.execPath, args, {
    ...NOBODY,
    cwd: '/',
    env: cleanEnv(),
    encoding: 'utf8',
    timeout: 60_000,
  });
const mayReadProject = runUnprivileged(['-e', 'fs.readdirSync(process.argv[1])', ROOT]).status === 0;

describeWith('a checkout that a user other than root can read', mayReadProject)(
  'an unwritable database',
  () => {
    test.each([
      ['file', 0o444, 0o777],
      ['folder', 0o666, 0o555],
    ])('is refused in one line when its %s is read-only', async (_what, fileMode, folderMode) => {
      const file = await scratchSqlite();
      openSqlite(file).close();
      chmodSync(file, fileMode);
      chmodSync(path.dirname(file), folderMode);
      const result = runUnprivileged([CLI, 'serve', '--port', '0', '--db', file]);
      chmodSync(path.dirname(file), 0o700);
      expectRefusal(result, /Cannot use the database .*permission denied/);
    });
  },
);
