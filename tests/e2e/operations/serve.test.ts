import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { readSettings } from '../../../src/app/settings';
import { STAFF_TOKEN } from '../../support/api';
import { spec } from '../../support/contract';
import { scratchSqlite } from '../../support/databases';
import { watch } from '../../support/events';
import { enrol, move, newGame } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';
import { eventually } from '../../support/waiting';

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

  test('the public address loses its final slash', () => {
    const { publicUrl } = settingsWith({ GRIDREF_PUBLIC_URL: 'https://example.edu/gridref/' });
    expect(publicUrl).toBe('https://example.edu/gridref');
  });

  test.each([
    ['PORT', '65536'],
    ['GRIDREF_STAFF_TOKEN', 'two words'],
    ['GRIDREF_ANONYMOUS', 'maybe'],
    ['GRIDREF_SOLVER', 'ajar'],
    ['GRIDREF_SOLVER_THREADS', '0'],
    ['GRIDREF_RATE_LIMIT', '-1'],
    ['GRIDREF_TRUST_PROXY', '10.0.0.0/33'],
    ['GRIDREF_PUBLIC_URL', 'example.edu/gridref'],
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

test('a first start makes a private staff token and says where; later starts keep it', async () => {
  const database = await scratchSqlite();
  const file = `${database}.staff-token`;
  const first = await spawnServer(database, { GRIDREF_STAFF_TOKEN: '', GRIDREF_LOG_FORMAT: 'pretty' });
  const token = readFileSync(file, 'utf8').trim();
  expect(await first.stop()).toBe(0);
  expect(first.output()).toContain(`The staff token is kept in ${file}`);
  expect(first.output()).not.toContain(token);
  expect([file, database].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o600]);

  const second = await spawnServer(database, { GRIDREF_STAFF_TOKEN: '', GRIDREF_LOG_LEVEL: 'warn' });
  await second.as(token).get('/v1/students').expect(200);
  await second.staff.get('/v1/students').expect(401);
  // With port 0, even a quiet log gives the address, and nothing else.
  await second.stop();
  expect(JSON.parse(second.output()).msg).toContain(`Listening on ${second.url}`);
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
