import { watch } from '../../support/events';
import { describeWithPostgres, scratchPostgres } from '../../support/postgres';
import { enrol, HALL, LAB, move, newGame } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';
import { tally, times } from '../../support/waiting';

describeWithPostgres('two replicas on one database', () => {
  let replicas, a, b, students;
  const either = (index: number) => replicas[index % 2];
  beforeAll(async () => {
    const database = await scratchPostgres();
    [a, b] = replicas = await times(2, () => spawnServer(database));
    students = await enrol(a);
  });

  test.each([
    ['one If-Match', { 'If-Match': '"0"' }, { 200: 1, 412: 39 }, 1],
    ['one Idempotency-Key', { 'Idempotency-Key': 'once' }, { 200: 40 }, 1],
    ['neither', {}, { 200: 40 }, 40],
  ])('take 40 simultaneous moves with %s as one server would', async (_what, headers, statuses, applied) => {
    const game = await newGame(a.anonymous);
    const answers = await times(40, (index) => move(either(index).anonymous, game, 'da').set(headers));
    expect(tally(answers)).toEqual(statuses);
    expect(new Set(answers.filter(({ ok }) => ok).map(({ text }) => text)).size).toBe(applied);
    const { body } = await b.anonymous.get(`/v1/games/${game.id}`);
    expect(body).toMatchObject({ version: applied, turn: 2 * applied });
  });

  test('make one game of simultaneous creations with one key', async () => {
    const answers = await times(10, (index) =>
      either(index).staff.post('/v1/chaser/games').set('Idempotency-Key', 'deal').expect(201),
    );
    expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
  });

  test('never serve a stale game', async () => {
    const game = await newGame(a.anonymous);
    for (let version = 1; version <= 10; version++) {
      await move(either(version).anonymous, game, 'da')
        .set('If-Match', `"${version - 1}"`)
        .expect(200);
      await either(version + 1)
        .anonymous.get(`/v1/games/${game.id}`)
        .expect('ETag', `"${version}"`);
    }
    await b.anonymous.delete(`/v1/games/${game.id}`).expect(204);
    await move(a.anonymous, game).expect(404);
  });

  test('make one attempt of ten simultaneous starts, and keep to the limit', async () => {
    await a.staff
      .post('/v1/assignments', { ...LAB, id: 'limited', closesAt: undefined, late: undefined, attempts: 2 })
      .expect(201);
    const student = (index: number) => either(index).as(students[0].token);
    const startTen = () => times(10, (index) => student(index).post('/v1/assignments/limited/attempts'));
    for (const round of [0, 1]) {
      const answers = await startTen();
      expect(tally(answers)).toEqual({ 201: 1, 200: 9 });
      expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
      const { id, games } = answers[0].body;
      await student(round).post(`/v1/attempts/${id}/finish`).expect(200);
      const late = await move(student(round + 1), { id: games[0].gameId });
      expect(late.body.code).toBe('attempt-closed');
    }
    expect(new Set((await startTen()).map(({ body }) => body.code))).toEqual(new Set(['no-attempts-left']));
  });

  test('both close the solver, and both keep a deadline that one of them moved', async () => {
    await b.anonymous.post('/v1/boxed-in/solve', HALL).expect(200);
    await a.staff.post('/v1/assignments', { ...LAB, late: undefined }).expect(201);
    expect((await b.anonymous.post('/v1/boxed-in/solve', HALL)).body.code).toBe('solver-closed');

    const student = b.as(students[0].token);
    const game = {
      id: (await student.post('/v1/assignments/lab/attempts').expect(201)).body.games[0].gameId,
    };
    await move(student, game).expect(200);
    await a.staff.patch('/v1/assignments/lab', { closesAt: new Date().toISOString() }).expect(200);
    expect((await move(student, game)).body.code).toBe('attempt-closed');
    await b.anonymous.post('/v1/boxed-in/solve', HALL).expect(200);
  });

  test('both refuse a token as soon as one has revoked it', async () => {
    const { id, token } = students[1];
    await b.as(token).get('/v1/me').expect(200);
    await a.staff.delete(`/v1/people/${id}/token`).expect(204);
    await b.as(token).get('/v1/me').expect(401);
  });

  test("show a watcher on one the other's moves", async () => {
    const game = await newGame(a.anonymous);
    const watcher = await watch(b.url, game);
    // So many that heartbeats alone could not bring them all before the test is given up.
    for (let version = 1; version <= 10; version++) {
      await move(a.anonymous, game, 'da').expect(200);
      await watcher.sees(version);
    }
    await a.anonymous.delete(`/v1/games/${game.id}`).expect(204);
    expect(await watcher.ended).toBe(true);
  });
});
