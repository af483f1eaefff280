import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import supertest from 'supertest';
import { onEachDatabase } from '../support/databases';
import { allPages, getJson, newGame, newStudent, play, verdict } from '../support/play';
import { useServer } from '../support/server';

onEachDatabase('conventions', (newDatabase) => {
  const server = useServer(newDatabase);

  describe('a body', () => {
    const deal = (body?: string) => server.anonymous.post('/v1/chaser/games', body);

    test.each([
      'application/json; charset=utf-8',
      'application/x-www-form-urlencoded',
      'text/plain; charset=iso-8859-1',
      'multipart/form-data',
      'nonsense',
    ])('is JSON though sent as %s', async (type) => {
      const { body } = await deal('{"seed": 7}').set('Content-Type', type).expect(201);
      expect(body.chaser.seed).toBe(7);
    });

    test.each([undefined, '', ' \r\n', '\uFEFF{}'])('of %j counts as {}', async (body) => {
      await deal(body).expect(201);
    });

    test('that is empty still needs its required fields', async () => {
      const game = await newGame(server.anonymous);
      const { body } = await server.anonymous.post(`${game.path}/moves`).expect(422);
      expect(body.errors).toEqual([{ field: 'moves', message: 'is required' }]);
    });

    test('with several faults has each one named', async () => {
      const { body } = await deal('{"rows": "5", "energy": 1, "speed": 2}').expect(422);
      expect(body.errors.map(({ field, message }) => `${field} ${message}`).sort()).toEqual([
        'energy must be at least 2',
        'rows must be a whole number',
        'speed is not a known field',
      ]);
    });
  });

  describe('a caller', () => {
    test.each(['Bearer wrong', 'Bearer', 'Basic dXNlcjpwYXNz', ''])(
      'with %j is not anonymous',
      async (header) => {
        const request = server.anonymous.post('/v1/chaser/games').set('Authorization', header);
        expect(await verdict(request.expect('WWW-Authenticate', 'Bearer'))).toBe('401 unauthorized');
      },
    );

    test.each(['Bearer ', 'bearer', ''])('with %j is told that the token is empty', async (header) => {
      const { body } = await server.anonymous.get('/v1/me').set('Authorization', header).expect(401);
      expect(body.detail).toMatch(/is empty.*GRIDREF_TOKEN/);
    });

    test("finds no trace of another's game, unless staff", async () => {
      const [owner, other] = [await newStudent(server), await newStudent(server)];
      const game = await newGame(owner);
      await play(owner, game, 'ddz');
      for (const api of [other, server.anonymous]) {
        const reads = ['', '/board', '/moves', '/history', '/replay', '/events', '/hint'];
        for (const view of reads) await api.get(game.path + view).expect(404);
        for (const action of ['undo', 'redo', 'restart']) {
          await api.post(`${game.path}/${action}`).expect(404);
        }
        await api.post(`${game.path}/moves`, { moves: 'd' }).expect(404);
        await api.delete(game.path).expect(404);
      }
      expect(await getJson(server.staff, game.path)).toMatchObject({ version: 1 });
      expect(await getJson(other, '/v1/games')).toEqual({ items: [], next: null });
    });

    test('lists their own games in pages, and staff list all', async () => {
      const student = await newStudent(server);
      const ids = [];
      for (let made = 0; made < 4; made++) ids.push((await newGame(student)).id);
      const idsBy = async (api, limit) =>
        (await allPages(api, '/v1/games', limit)).map((items) => items.map(({ id }) => id));
      expect(await idsBy(student, 2)).toEqual([ids.slice(0, 2), ids.slice(2)]);
      expect(await idsBy(student, 3)).toEqual([ids.slice(0, 3), ids.slice(3)]);
      expect((await idsBy(server.staff, 1_000))[0]).toEqual(expect.arrayContaining(ids));
      await server.anonymous.get('/v1/games').expect(401);
    });
  });

  test.each([
    ['get', '/v1/nothing', '404 not-found', undefined],
    ['get', '/v1/games/unknown', '404 not-found', undefined],
    ['get', '/v1/games/a%00b', '404 not-found', undefined],
    ['get', '/v1/games/%E0%A4', '400 malformed-request', undefined],
    ['get', '/v1/chaser/games', '405 method-not-allowed', 'POST'],
    ['put', '/v1/games/any', '405 method-not-allowed', 'GET, HEAD, DELETE'],
    ['post', '/v1/watch/any/moves', '405 method-not-allowed', 'GET, HEAD'],
    ['post', '/openapi.json', '405 method-not-allowed', 'GET, HEAD'],
  ])('%s %s is %s', async (method, route, expected, allowed) => {
    const request = server.anonymous[method](route);
    expect([await verdict(request), (await request).headers.allow]).toEqual([expected, allowed]);
  });

  test.each([
    ['what is not HTTP', 'hello', 400],
    ['a request without a Host', 'GET /healthz HTTP/1.1', 400],
    ['an unknown expectation', 'GET /healthz HTTP/1.1\r\nHost: x\r\nExpect: more', 400],
    ['a huge header', `GET /healthz HTTP/1.1\r\nHost: x\r\nCookie: ${'x'.repeat(17_000)}`, 413],
  ])('%s gets a problem document too', async (_name, head, status) => {
    const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
    socket.write(`${head}\r\nConnection: close\r\n\r\n`);
    const [headers, body] = (await text(socket)).split('\r\n\r\n');
    expect(headers).toMatch(new RegExp(`^HTTP/1.1 ${status} .*application/problem\\+json`, 's'));
    expect(JSON.parse(body)).toMatchObject({ status });
  });

  test('a page on any origin may call the API, and read its headers', async () => {
    const asked = 'authorization,if-match,idempotency-key,content-type';
    await supertest(server.url)
      .options('/v1/games/any/moves')
      .set({ Origin: 'https://example.edu', 'Access-Control-Request-Method': 'POST' })
      .set('Access-Control-Request-Headers', asked)
      .expect(204)
      .expect('Access-Control-Allow-Origin', '*')
      .expect('Access-Control-Allow-Methods', /POST/)
      .expect('Access-Control-Allow-Headers', asked);
    await server.anonymous
      .post('/v1/chaser/games')
      .set('Origin', 'http://localhost:8000')
      .expect('Access-Control-Expose-Headers', /ETag, Location/);
  });

  test.each(['', '/board', '/events'])('HEAD of a game%s has the headers alone', async (view) => {
    const { path } = await newGame(server.anonymous);
    const answer = await supertest(server.url).head(path + view);
    expect([answer.status, answer.text]).toEqual([200, undefined]);
    expect(answer.headers['content-type']).toMatch(/json|text/);
  });

  test.each(['/v1/collections', '/v1/games', '/nothing'])('%s has the security headers', async (route) => {
    const { headers } = await server.anonymous.get(route);
    expect(headers).toMatchObject({
      'access-control-allow-origin': '*',
      'cache-control': 'no-store',
      'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    });
    expect(headers).not.toHaveProperty('x-powered-by');
  });

  test('each request has its own id, which a problem repeats', async () => {
    const [first, second] = [await server.anonymous.get('/nothing'), await server.anonymous.get('/healthz')];
    expect(first.body.requestId).toBe(first.headers['x-request-id']);
    expect(second.headers['x-request-id']).toMatch(/^[\w-]{36}$/);
    expect(second.headers['x-request-id']).not.toBe(first.body.requestId);
  });
});
