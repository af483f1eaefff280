import { onEachDatabase } from '../support/databases';
import { getJson, HALL, newGame, newStudent, play, verdict } from '../support/play';
import { useServer } from '../support/server';

onEachDatabase('versions and keys', (newDatabase) => {
  const server = useServer(newDatabase);
  const move = (game, headers = {}, body: object = { moves: 'd' }, api = server.anonymous) =>
    api.post(`${game.path}/moves`, body).set(headers);
  const versionOf = async (game) => (await getJson(server.staff, game.path)).version;
  const KEY = { 'Idempotency-Key': 'one' };

  test('the ETag is the version, and If-None-Match saves the body', async () => {
    await server.anonymous.post('/v1/chaser/games').expect('ETag', '"0"');
    const game = await newGame(server.anonymous);
    await move(game).expect('ETag', '"1"');
    for (const path of [game.path, game.watchPath]) {
      await server.anonymous.get(path).set('If-None-Match', '"1"').expect(304).expect('ETag', '"1"');
      await server.anonymous.get(path).set('If-None-Match', '"0"').expect(200).expect('ETag', '"1"');
      expect((await fetch(server.url + path, { headers: { 'If-None-Match': '"1"' } })).status).toBe(304);
    }
  });

  test.each([
    ['"1"', '200'],
    ['1', '200'],
    ['*', '200'],
    ['"0", "1"', '200'],
    ['"0"', '412 stale-version'],
    ['"11"', '412 stale-version'],
    ['W/"1"', '412 stale-version'],
    ['nonsense', '412 stale-version'],
  ])('at version 1, If-Match: %s gives %s', async (tag, expected) => {
    const game = await newGame(server.anonymous);
    await move(game);
    expect(await verdict(move(game, { 'If-Match': tag }))).toBe(expected);
    expect(await versionOf(game)).toBe(expected === '200' ? 2 : 1);
  });

  test('undo, redo, restart and deletion honour If-Match too', async () => {
    const game = await newGame(server.anonymous);
    await play(server.anonymous, game, 'ddz');
    for (const action of ['undo', 'redo', 'restart']) {
      await server.anonymous.post(`${game.path}/${action}`).set('If-Match', '"0"').expect(412);
    }
    await server.anonymous.delete(game.path).set('If-Match', '"0"').expect(412);
    await server.anonymous.delete(game.path).set('If-Match', '"1"').expect(204);
  });

  test('a key is the same quoted or bare', async () => {
    const game = await newGame(server.anonymous);
    const first = await move(game, KEY);
    await move(game, { 'Idempotency-Key': '"one"' }).expect(200, first.body);
    expect(await versionOf(game)).toBe(1);
  });

  test('a key cannot be used again with another body', async () => {
    const game = await newGame(server.anonymous);
    await move(game, KEY);
    expect(await verdict(move(game, KEY, { moves: 'a' }))).toBe('422 idempotency-key-reused');
    expect(await versionOf(game)).toBe(1);
  });

  test('a repeat is 404 once the game is deleted', async () => {
    const game = await newGame(server.anonymous);
    await move(game, KEY).expect(200);
    await server.anonymous.delete(game.path).expect(204);
    await move(game, KEY).expect(404);
  });

  test('a key is scoped to its caller and URL', async () => {
    const [game, other] = [await newGame(server.anonymous, HALL), await newGame(server.anonymous, HALL)];
    await move(game, KEY);
    await move(game, KEY, undefined, await newStudent(server));
    await server.anonymous.post(`${game.path}/undo`).set(KEY);
    await move(other, KEY);
    expect([await versionOf(game), await versionOf(other)]).toEqual([3, 1]);
  });

  test('with a token, a repeated creation gives the game as it was dealt', async () => {
    const student = await newStudent(server);
    const create = (api, body = {}) => api.post('/v1/chaser/games', body).set(KEY);
    const { body, headers } = await create(student).expect(201);
    await play(student, { path: headers.location }, 'wd');
    await create(student).expect(201, body).expect('Location', headers.location).expect('ETag', '"0"');
    expect(await verdict(create(student, { seed: 1 }))).toBe('422 idempotency-key-reused');
    expect((await create(server.staff)).body.id).not.toBe(body.id);
    expect((await getJson(student, '/v1/games')).items).toHaveLength(1);
  });

  test('without a token, creation ignores the key', async () => {
    const create = () => server.anonymous.post('/v1/chaser/games', { seed: 1 }).set(KEY).expect(201);
    expect((await create()).body.id).not.toBe((await create()).body.id);
  });

  describe('of 40 simultaneous', () => {
    const forty = (send) => Promise.all(Array.from({ length: 40 }, send));

    test('moves with one If-Match, exactly one succeeds', async () => {
      const game = await newGame(server.anonymous, HALL);
      const verdicts = await forty(() => verdict(move(game, { 'If-Match': '"0"' })));
      expect(verdicts.sort()).toEqual(['200', ...Array(39).fill('412 stale-version')]);
      expect(await getJson(server.anonymous, game.path)).toMatchObject({ version: 1, turn: 1 });
    });

    test('moves with one Idempotency-Key, one is applied and all get its answer', async () => {
      const game = await newGame(server.anonymous, HALL);
      const answers = await forty(() => move(game, KEY).expect(200));
      expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
      expect(await getJson(server.anonymous, game.path)).toMatchObject({ version: 1, turn: 1 });
    });

    test('moves with neither, all are applied, one after another', async () => {
      const game = await newGame(server.anonymous, HALL);
      const answers = await forty(() => move(game).expect(200));
      const places = answers.map(({ body }) => [body.version, body.player.col]).sort(([a], [b]) => a - b);
      expect(places).toEqual(Array.from({ length: 40 }, (_, index) => [index + 1, index + 1]));
    });

    test('creations with one key and token, one makes a game', async () => {
      const student = await newStudent(server);
      const answers = await forty(() => student.post('/v1/chaser/games').set(KEY).expect(201));
      expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
      expect((await getJson(student, '/v1/games')).items).toHaveLength(1);
    });
  });
});
