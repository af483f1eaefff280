import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { startHousekeeping } from '../../src/app/housekeeping';
import { TABLES } from '../../src/platform/db/copy';
import { STAFF_TOKEN } from '../support/api';
import { onEachDatabase, scratchSqlite } from '../support/databases';
import { watch } from '../support/events';
import { buildCourse, enrol, HALL, LAB, move, newGame, readCourse, runSql } from '../support/sample-course';
import { serverForTest } from '../support/server-for-test';
import { eventually, times } from '../support/waiting';

test('event streams are limited for one client and in all, and a closed one makes room', async () => {
  const { anonymous, url } = await serverForTest(await scratchSqlite(), { maxStreams: 3 });
  const games = await times(4, () => newGame(anonymous));
  const first = await watch(url, games[0]);
  expect(await watch(url, games[0])).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
  const statuses = [];
  for (const game of games.slice(1)) statuses.push((await watch(url, game)).status);
  expect(statuses).toEqual([200, 200, 503]);

  await move(anonymous, games[0]).expect(200);
  await first.sees(1);
  first.close();
  await eventually(async () => expect((await watch(url, games[3])).status).toBe(200));
});

test.each([
  ['headers', 'POST /v1/chaser/games HTTP/1.1\r\nHost: localhost\r\n'],
  ['body', 'POST /v1/chaser/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{'],
])('a request that stalls in its %s is cut off with a problem document', async (_part, start) => {
  const { url, services } = await serverForTest(await scratchSqlite(), { requestTimeoutMs: 200 });
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write(start);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 408 [^]*"code":"request-timeout"/);
  expect(await services.store.games.list(undefined, 0, 1)).toEqual([]);
});

onEachDatabase('limits', (newDatabase) => {
  test('quotas stop practice games, for one token and in all, but never graded play', async () => {
    const server = await serverForTest(await newDatabase(), { gamesPerToken: 2, gamesInAll: 3 });
    const [one, two] = (await enrol(server)).map(({ token }) => server.as(token));
    const expectFull = async (api) =>
      expect((await api.post('/v1/boxed-in/games', HALL).expect(409)).body.code).toBe('quota-exceeded');

    const [game] = await times(2, () => newGame(one));
    await expectFull(one);
    await newGame(server.anonymous);
    await expectFull(server.anonymous);
    await newGame(two);
    await expectFull(two);

    await server.staff.post('/v1/assignments', LAB).expect(201);
    const attempt = (await one.post('/v1/assignments/lab/attempts').expect(201)).body;
    await move(one, { id: attempt.games[0].gameId }).expect(200);
    await one.delete(`/v1/games/${game.id}`).expect(204);
    await newGame(one);
  });

  test('receipts expire after 24 hours, and nothing else does', async () => {
    const server = await serverForTest(await newDatabase());
    const { database, services } = server;
    const HOUR = 3_600_000;
    await buildCourse(server);
    for (const hours of [23, 25]) {
      const createdAt = Date.now() - hours * HOUR;
      await services.store.idempotency.add({ id: `${hours} hours`, fingerprint: '', result: 0, createdAt });
    }
    await runSql(database, 'UPDATE games SET created_at = 0, updated_at = 0');
    const counts = Object.keys(TABLES).map((table) => `(SELECT COUNT(*) FROM ${table}) AS ${table}`);
    const countRows = async () => (await runSql(database, `SELECT ${counts.join()}`))[0];
    const [before, course] = [await countRows(), await readCourse(server)];

    const errors = [];
    await startHousekeeping(services, (error) => errors.push(error))();
    expect(errors).toEqual([]);
    expect(await services.store.idempotency.find('25 hours')).toBeUndefined();
    expect(await countRows()).toEqual({ ...before, receipts: before.receipts - 1 });
    expect(await readCourse(server)).toEqual(course);
  });
});

test('one address without tokens leaves room for the streams of others', async () => {
  const { anonymous, url } = await serverForTest(await scratchSqlite(), { maxStreams: 4 });
  const games = await times(4, () => newGame(anonymous));
  const statuses = [];
  for (const game of games) statuses.push((await watch(url, game)).status);
  statuses.push((await watch(url, games[3], { Authorization: `Bearer ${STAFF_TOKEN}` })).status);
  expect(statuses).toEqual([200, 200, 200, 503, 200]);
});
