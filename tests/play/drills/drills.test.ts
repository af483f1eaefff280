import { once } from 'node:events';
import { connect } from 'node:net';
import { unavailable } from '../../../src/platform/errors';
import {
  DRILLS,
  finish as finishAttempt,
  gamePath,
  refusal,
  start,
  useClock,
  useCourse,
} from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { firstEvent } from '../../support/events';
import { startDrill } from './support';

const clock = useClock();
afterEach(() => jest.restoreAllMocks());

onEachDatabase('a drill', (newDatabase) => {
  const course = useCourse(newDatabase, { dealsKey: 'drills' });

  test('takes one key a request, and no undo, redo or restart', async () => {
    const { student, attempt, path, route, play, finish } = await startDrill(course, 'plain');
    expect(attempt.tasks[0].drills).toEqual([{ id: 'plain', passed: null }]);
    expect((await student.get(`${path}/route`)).body).toEqual({ items: route, next: null });
    expect(await refusal(student.get(`${path}/route?cursor=99`))).toBe('422 invalid-input');
    expect(await refusal(student.post(`${path}/moves`, { moves: route.join('') }))).toBe('422 invalid-input');
    await play(0, 1);
    expect((await student.get(path)).body).toMatchObject({ turn: 1, canUndo: false });
    for (const action of ['undo', 'redo', 'restart']) await student.post(`${path}/${action}`).expect(403);
    await student.post(`${path}/moves`, { moves: 'z' }).expect(403);
    await play(1);
    expect(await finish()).toMatchObject({ score: 35, drills: [{ id: 'plain', passed: true }] });
  });

  test('fails if it is not played, and says how far it got', async () => {
    const { finish } = await startDrill(course, 'economy');
    expect(await finish()).toMatchObject({
      score: 0,
      feedback: expect.stringMatching(/got 0 of the route's/),
    });
  });

  test('names an Idempotency-Key that was used for two moves', async () => {
    const { move, finish } = await startDrill(course, 'plain');
    await move(0).set('Idempotency-Key', 'same').expect(200);
    await move(1).set('Idempotency-Key', 'same').expect(422);
    expect((await finish()).feedback).toMatch(/idempotency-key-reused[^]*Make a new Idempotency-Key/);
  });

  test('does not take a true repeat for a reused Idempotency-Key', async () => {
    const { move, finish } = await startDrill(course, 'plain');
    for (let tries = 0; tries < 2; tries++) await move(0).set('Idempotency-Key', 'same').expect(200);
    expect((await finish()).feedback).toMatch(/What went wrong: The game got 1 of the route's/);
  });

  test("in economy, names a route's small limit", async () => {
    const { student, path, play, finish } = await startDrill(course, 'economy');
    for (let cursor = 0; cursor < 6; cursor++) {
      await student.get(`${path}/route?limit=1&cursor=${cursor}`).expect(200);
    }
    await play(0);
    expect((await finish()).feedback).toMatch(/6 requests beyond.*leave out its small limit/);
  });

  test('shows its route and log to the tutors of its owner only, and does not count them', async () => {
    const student = await course.enrolIn('Lab A');
    const path = gamePath(await start(student, await course.set({ tasks: [DRILLS] })));
    const [tutor, otherTutor] = [await course.addTutor('Lab A'), await course.addTutor('Lab B')];
    await tutor.get(`${path}/route`).expect(200);
    await tutor.post(`${path}/moves`, { moves: 'd' }).expect(403);
    for (const view of [`${path}/route`, `${path}/requests`]) {
      await otherTutor.get(view).expect(403);
      for (const stranger of [await course.enrol(), course.anonymous]) await stranger.get(view).expect(404);
    }
    expect((await tutor.get(`${path}/requests`).expect(200)).body.items).toEqual([]);
  });

  test('goes on under the new owner after a merge', async () => {
    const { student, attempt, path, route, turns, move, play } = await startDrill(course, 'unavailable');
    await play(0, turns[0]);
    await move(turns[0]).expect(503);
    const twin = await course.enrol();
    await course.staff.post(`/v1/people/${student.id}/merge`, { into: twin.id }).expect(200);
    for (const status of [503, 503]) await move(turns[0], twin).expect(status);
    for (let turn = turns[0]; turn < route.length; turn++) await move(turn, twin).expect(200);
    expect((await twin.get(`${path}/requests`)).body.items).toHaveLength(route.length + 3);
    expect((await finishAttempt(twin, attempt)).score).toBe(35);
  });

  test('of a practice attempt goes when its assignment is replaced', async () => {
    const [student, id] = [await course.enrol(), await course.set({ tasks: [DRILLS] })];
    const path = gamePath(await start(student, id, { practice: true }));
    await student.get(`${path}/route`).expect(200);
    await course.staff
      .put(`/v1/assignments/${id}`, { id, tasks: [{ ...DRILLS, drills: ['paging'] }] })
      .expect(200);
    for (const view of ['', '/route', '/requests']) await student.get(path + view).expect(404);
    expect((await start(student, id)).games).toMatchObject([{ drill: 'paging' }]);
  });

  describe('on a server so slow that the client stops waiting', () => {
    /** Sends a move, and hangs up while the server is storing it. Ends when the server has dealt with that. */
    async function timeOut({ student, path, route }, turn: number) {
      const store = course.services.store.drills;
      const change = store.change.bind(store);
      const socket = connect(Number(new URL(course.url).port), '127.0.0.1');
      const body = JSON.stringify({ moves: route[turn] });
      const headers = `Host: localhost\r\nAuthorization: Bearer ${student.token}\r\nContent-Length: ${body.length}`;
      await new Promise((resolve) => {
        jest
          .spyOn(store, 'change')
          .mockImplementationOnce(async (...args) => {
            await once(socket.end().resume(), 'close');
            await change(...args);
          })
          .mockImplementationOnce((...args) => change(...args).then(resolve));
        socket.write(`POST ${path}/moves HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
      });
    }

    test('economy lets it repeat each move and read the game', async () => {
      const drill = await startDrill(course, 'economy');
      for (let turn = 0; turn < 6; turn++) {
        await timeOut(drill, turn);
        await drill.move(turn).set('If-Match', `"${turn}"`).expect(412);
        await drill.student.get(drill.path).expect(200);
      }
      await drill.play(6);
      expect((await drill.finish()).score).toBe(35);
    });

    test('rate-limited does not hold it to a 429 that it never got', async () => {
      const drill = await startDrill(course, 'rate-limited');
      const [turn] = drill.turns;
      await drill.play(0, turn);
      await timeOut(drill, turn);
      await drill.play(turn);
      expect((await drill.log())[turn]).toMatchObject({ status: 499, fault: 'rate-limited' });
      expect((await drill.finish()).score).toBe(35);
    });
  });

  test('leaves an ordinary game without a route, and reads nothing for it', async () => {
    const student = await course.enrol();
    const path = gamePath(await start(student, await course.set()));
    const reads = jest.spyOn(course.services.db, 'read');
    await student.post(`${path}/moves`, { moves: 'dd' }).expect(200);
    await student.get(path).expect(200);
    expect(reads).toHaveBeenCalled();
    expect(reads.mock.calls.filter(([{ parts }]) => parts.join().includes('drill'))).toEqual([]);
    await student.get(`${path}/route`).expect(404);
    await student.get(`${path}/requests`).expect(404);
  });

  test('keeps its fault for a move of its owner that the game would accept, however the URL is spelt', async () => {
    const { student, path, route, turns, move, play } = await startDrill(course, 'unavailable');
    const [turn] = turns;
    await play(0, turn - 1);
    await move(turn - 1)
      .set('Idempotency-Key', 'k')
      .expect(200);
    await move(turn - 1)
      .set('Idempotency-Key', 'k')
      .expect(200);
    await move(turn).set('If-Match', '"0"').expect(412);
    await move(turn, course.staff).expect(403);
    await move(turn, await course.enrol()).expect(404);
    for (const spelt of [path, path.replace('drill', '%64rill'), path.replace('games', 'GAMES')]) {
      const headers = { Authorization: `Bearer ${student.token}` };
      const body = JSON.stringify({ moves: route[turn] });
      expect((await fetch(`${course.url}${spelt}/moves/`, { method: 'POST', headers, body })).status).toBe(
        503,
      );
    }
    await move(turn).expect(200);
  });

  test("counts nobody's requests but its owner's, and none after the attempt", async () => {
    const { student, path, watchId, turns, route, move, play, log, finish } = await startDrill(
      course,
      'rate-limited',
    );
    await play(0, turns[0]);
    await move(turns[0]).expect(429).expect('Retry-After', '2');
    await course.staff.get(path).expect(200);
    await (await course.enrol()).get(path).expect(404);
    await course.anonymous.get(path).expect(404);
    await student.get(`/v1/watch/${watchId}`).expect(200);
    await log();
    clock.advance(2);
    await play(turns[0]);
    expect((await finish()).score).toBe(35);
    await student.get(path).expect(200);
    expect(await log()).toHaveLength(route.length + 1);
  });

  test('fails a client that waits only 1.9 of its 2 seconds', async () => {
    const { turns, move, play, finish } = await startDrill(course, 'rate-limited');
    await play(0, turns[0]);
    await move(turns[0]).expect(429);
    clock.advance(1.9);
    await play(turns[0]);
    expect(await finish()).toMatchObject({ score: 0, feedback: expect.stringContaining('1.900 s') });
  });

  test.each([
    [5, 35],
    [6, 0],
  ])('in economy, %i more requests of any sort earn %i', async (extra, score) => {
    const { student, path, play, finish } = await startDrill(course, 'economy');
    expect((await firstEvent(`${course.url}${path}/events`, student.token)).status).toBe(200);
    await play(0);
    for (const view of ['/route', '', '/history', '/moves', '/board'].slice(1 - extra)) {
      await student.get(path + view).expect(200);
    }
    expect((await finish()).score).toBe(score);
  });

  test.each(['before', 'after'])('in economy, a real 503 %s each commit costs nothing', async (when) => {
    const { student, path, route, move, log, finish } = await startDrill(course, 'economy');
    const store = course.services.store.drills;
    const change = store.change.bind(store);
    for (let turn = 0; turn < route.length; turn++) {
      jest.spyOn(store, 'change').mockImplementationOnce(async (...args) => {
        if (when === 'after') await change(...args);
        throw unavailable('The database is away.');
      });
      await move(turn).set('If-Match', `"${turn}"`).expect(503);
      await student.get(path).expect(200);
      await move(turn)
        .set('If-Match', `"${turn}"`)
        .expect(when === 'after' ? 412 : 200);
    }
    expect((await log()).find(({ status }) => status === 503).effect).toMatch(/not held against you/);
    expect((await finish()).score).toBe(35);
  });

  test.each([
    [5, 35],
    [0, 0],
  ])('in economy, a move that is repeated after %i s and refused earns %i', async (seconds, score) => {
    const { move, play, finish } = await startDrill(course, 'economy');
    await move(0).set({ 'If-Match': '"0"', 'Idempotency-Key': 'first try' }).expect(200);
    clock.advance(seconds);
    await move(0).set({ 'If-Match': '"0"', 'Idempotency-Key': 'second try' }).expect(412);
    await play(1);
    expect((await finish()).score).toBe(score);
  });

  test('logs refused requests, with no token and no control character', async () => {
    const { student, path, log } = await startDrill(course, 'plain');
    const [{ token }, other] = [student, await course.enrol()];
    await student
      .post(`${path}/moves`, { moves: `\u001b[2J\u0000${other.token}` })
      .set({ 'Idempotency-Key': `${'k'.repeat(200)}${token}-1`, 'If-Match': token })
      .expect(412);
    await student.get(`${path}/route?cursor=${token}&token=${token}`).expect(422);
    await student.post(`${path}/moves`, '{').expect(400);
    expect(await log()).toMatchObject([
      {
        moves: '?[2J?[token]',
        ifMatch: '[token]',
        idempotencyKey: expect.stringMatching(/^k{29}\.{3}k+\[token\]-1$/),
        code: 'stale-version',
      },
      { method: 'GET', path: '/route?cursor=[token]', status: 422 },
      { number: 3, moves: null, code: 'malformed-request' },
    ]);
  });

  test('counts requests that arrive together, and has room for a fault after a flood of them', async () => {
    const { student, path, turns, play, log, finish } = await startDrill(course, 'conflict');
    await Promise.all(Array.from({ length: 230 }, () => student.get(path).expect(200)));
    await play(0, turns[0] + 1);
    const logged = await log();
    expect(logged).toHaveLength(201);
    expect(logged[200]).toMatchObject({ number: 231 + turns[0], fault: 'partner-moved' });
    expect((await finish()).feedback).toMatch(/The partner got in first/);
  });
});
