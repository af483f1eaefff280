import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import path from 'node:path';
import { version } from '../../../package.json';
import { readSettings } from '../../../src/app/settings';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { STAFF_TOKEN } from '../../support/api';
import { cleanEnv, CLI, gridref } from '../../support/cli';
import { spec } from '../../support/contract';
import { scratchSqlite } from '../../support/databases';
import { watch } from '../../support/events';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';
import { enrol, move, newGame } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';
import { eventually } from '../../support/waiting';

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

describe('settings', () => {
  const settingsWith = (env, flags = {}) => {
    jest.replaceProperty(process, 'env', env);
    try {
      return readSettings(flags);
    } finally {
      jest.restoreAllMocks();
    }
  };

  test('a flag wins over its variable, which wins over the default', () => {
    const env = { PORT: '81', GRIDREF_HOST: '::1', GRIDREF_DB: 'a.db' };
    const flags = { port: '82', host: 'localhost', db: 'b.db' };
    expect(settingsWith({ PORT: '' })).toMatchObject({
      port: 3000,
      host: '127.0.0.1',
      db: 'data/gridref.db',
    });
    expect(settingsWith(env)).toMatchObject({ port: 81, host: '::1', db: 'a.db' });
    expect(settingsWith(env, flags)).toMatchObject({ ...flags, port: 82 });
  });

  test.each([
    ['PORT', '65536'],
    ['GRIDREF_STAFF_TOKEN', 'two words'],
    ['GRIDREF_ANONYMOUS', 'maybe'],
    ['GRIDREF_SOLVER', 'ajar'],
    ['GRIDREF_SOLVER_THREADS', '0'],
    ['GRIDREF_RATE_LIMIT', '-1'],
    ['GRIDREF_TRUST_PROXY', '10.0.0.0/33'],
    ['GRIDREF_MAX_STREAMS', 'many'],
    ['GRIDREF_GAMES_PER_TOKEN', '1.5'],
    ['GRIDREF_GAMES_IN_ALL', '1e6'],
    ['GRIDREF_PRACTICE_ATTEMPTS', 'ten'],
    ['GRIDREF_LOG_LEVEL', 'loud'],
    ['GRIDREF_LOG_FORMAT', 'xml'],
  ])('a bad %s is named in one line', (name, value) => {
    expect(() => settingsWith({ [name]: value })).toThrow(new RegExp(`^${name}: .+$`));
  });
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

test('a first start makes a private staff token and says where; later starts keep it', async () => {
  const database = await scratchSqlite();
  const file = `${database}.staff-token`;
  const first = await spawnServer(database, { GRIDREF_STAFF_TOKEN: '', GRIDREF_LOG_FORMAT: 'pretty' });
  const token = readFileSync(file, 'utf8').trim();
  expect(await first.stop()).toBe(0);
  expect(first.output()).toContain(`The staff token is kept in ${file}`);
  expect(first.output()).not.toContain(token);
  expect([file, database].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o600]);

  const second = await spawnServer(database, { GRIDREF_STAFF_TOKEN: '' });
  await second.as(token).get('/v1/students').expect(200);
  await second.staff.get('/v1/students').expect(401);
});

test('logs and metrics name no token, game or person, and the log has each request id', async () => {
  const server = await spawnServer(await scratchSqlite());
  const [student] = await enrol(server);
  const api = server.as(student.token);
  const game = await newGame(api);
  await move(api, game).expect(200);
  await server.anonymous.get(`/v1/watch/${game.watchId}/board`).expect(200);
  await server.as('a-wrong-token').get(`/v1/games/${game.id}`).expect(401);
  await server.staff.delete(`/v1/people/${student.id}/token`).expect(204);
  const lost = await server.anonymous.get(`/v1/game/${game.id}?token=${student.token}`).expect(404);
  const metrics = (await server.anonymous.get('/metrics').expect(200)).text;
  await server.stop();

  const secrets = [
    STAFF_TOKEN,
    'a-wrong-token',
    game.id,
    game.watchId,
    student.token,
    student.id,
    student.email,
  ];
  expect(secrets.filter((secret) => (server.output() + metrics).includes(secret))).toEqual([]);
  const entries = server
    .output()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(entries).toContainEqual(expect.objectContaining({ requestId: lost.body.requestId, status: 404 }));
  expect(lost.headers['x-request-id']).toBe(lost.body.requestId);

  const routes = new Set([...metrics.matchAll(/route="(.*?)"/g)].map(([, route]) => route));
  const patterns = Object.keys(spec.paths).map((template) => template.replace(/\{(\w+)\}/g, ':$1'));
  expect(routes).toContain('/v1/games/:id/moves');
  expect([...routes].filter((route) => !patterns.includes(route))).toEqual(['other']);
});

test('SIGTERM ends streams, finishes the request in flight and closes the database', async () => {
  const server = await spawnServer(await scratchSqlite());
  const game = await newGame(server.anonymous);
  const watcher = await watch(server.url, game);
  const inFlight = request(`${server.url}/v1/games/${game.id}/moves`, {
    method: 'POST',
    headers: { Expect: '100-continue' },
  });
  await once(inFlight, 'continue');

  const exited = server.stop();
  expect(await watcher.ended).toBe(true);
  await eventually(() => expect(server.anonymous.get('/healthz')).rejects.toThrow(/ECONNREFUSED/));
  const [response] = await once(inFlight.end('{"moves": "d"}'), 'response');
  expect([response.resume().statusCode, response.headers.etag]).toEqual([200, '"1"']);
  expect(await exited).toBe(0);
  expect(existsSync(`${server.database}-wal`)).toBe(false);
});
