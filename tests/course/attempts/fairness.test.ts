import { Status } from '../../../src/engine/position';
import { playOut } from '../../../src/games/chaser/player/fair-deal';
import { countUnreachableTargets } from '../../../src/games/chaser/player/play-out';
import { referenceMove } from '../../../src/games/chaser/player/player';
import { SolverAccess } from '../../../src/play/policy';
import {
  CORRIDOR,
  finish,
  gamePath,
  HUNT,
  play,
  refusal,
  sit,
  start,
  useClock,
  useCourse,
  WALK,
} from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { firstEvent } from '../../support/events';
import { startServer } from '../../support/server';

const GENERATED = {
  id: 'own',
  type: 'solve',
  points: 10,
  generate: { rows: 7, cols: 7, boxes: 2, minMoves: 8, maxMoves: 20 },
};
/** Most deals of these settings wall a target off, or cannot be won. */
const CROWDED = {
  id: 'crowded',
  type: 'chase',
  points: 10,
  games: 10,
  rows: 6,
  cols: 6,
  obstacles: 14,
  targets: 3,
  energy: 4,
};
const CHANGES = [['moves', { moves: 'z' }], ['undo'], ['redo'], ['restart']] as const;

const clock = useClock();

onEachDatabase('graded games', (newDatabase) => {
  const course = useCourse(newDatabase);
  const dealsOf = (attempt) =>
    Promise.all(attempt.games.map(async ({ watchId }) => (await course.services.games.watch(watchId)).start));
  beforeAll(async () => {
    await course.set({ id: 'random', tasks: [GENERATED, CROWDED] });
    await course.set({ id: 'fixed', tasks: [WALK, HUNT] });
  });

  test('each CHASER game has a secret of its own, and can be won', async () => {
    const [, ...deals] = await dealsOf(await start(await course.enrol(), 'random'));
    expect(new Set(deals.map(({ field }) => field.randomSeed.secret)).size).toBe(10);
    for (const deal of deals) {
      expect(deal.field.randomSeed).toEqual({ secret: expect.stringMatching(/^[0-9a-f]{64}$/) });
      expect(countUnreachableTargets(deal)).toBe(0);
      expect(playOut(deal, referenceMove).status).toBe(Status.Won);
    }
  });

  test('each attempt gets its own generated room, whose par is its shortest solution', async () => {
    const student = await course.enrol();
    const attempts = [
      await sit(student, 'random', []),
      await start(student, 'random'),
      await start(student, 'random', { practice: true }),
    ];
    const boards = new Set();
    for (const attempt of attempts) {
      const { rows, cols, boxedIn } = (await student.get(gamePath(attempt))).body;
      const best = await course.staff.post('/v1/boxed-in/solve', {
        layout: boxedIn.layout,
        rows,
        cols,
        optimize: 'moves',
        timeLimitMs: 60_000,
      });
      expect(best.body).toMatchObject({ optimal: true, moves: attempt.games[0].par });
      boards.add(boxedIn.layout);
    }
    expect(boards.size).toBe(3);
  });

  test('no response, watch view, event or history holds a seed or a key, even for staff', async () => {
    const student = await course.enrol();
    const attempt = await start(student, 'random');
    const [, { field }] = await dealsOf(attempt);
    const texts = [JSON.stringify(attempt)];
    const views = ['', '/board', '/board?format=svg', '/moves', '/replay'];
    const paths = [
      `/v1/attempts/${attempt.id}`,
      '/v1/attempts',
      '/v1/games',
      '/v1/assignments',
      '/v1/assignments/random',
    ];
    const streams = [];
    for (const { gameId, watchId } of attempt.games.slice(0, 2)) {
      const roots = [`/v1/games/${gameId}`, `/v1/watch/${watchId}`];
      paths.push(`${roots[0]}/history`, ...roots.flatMap((root) => views.map((view) => root + view)));
      streams.push(...roots.map((root) => `${course.url}${root}/events`));
      texts.push((await student.post(`${roots[0]}/moves`, { moves: 'w' }).expect(200)).text);
    }
    const look = async (api) => {
      for (const path of paths) {
        const { text, body, headers } = await api.get(path).expect(200);
        texts.push(text ?? body.toString(), JSON.stringify(headers));
      }
      for (const url of streams) texts.push((await firstEvent(url, student.token)).text);
    };
    await look(student);
    texts.push(JSON.stringify(await finish(student, attempt)));
    await look(course.staff);

    expect(texts.filter((text) => /^data:/m.test(text))).toHaveLength(2 * streams.length);
    expect(
      texts.filter(
        (text) =>
          text.includes(field.randomSeed.secret) || /"(seed|secret|chance|randomSeed|draws)"/.test(text),
      ),
    ).toEqual([]);
  });

  test.each([false, true])('CHASER allows no undo, z, redo or restart (practice: %s)', async (practice) => {
    const student = await course.enrol();
    const attempt = await start(student, 'fixed', { practice });
    await play(student, attempt, ['', 'w']);
    for (const [action, body] of [...CHANGES, ['moves', { moves: 'az' }]]) {
      expect(await refusal(student.post(`${gamePath(attempt, 1)}/${action}`, body))).toBe('403 forbidden');
    }
    expect((await student.get(gamePath(attempt, 1))).body).toMatchObject({
      version: 1,
      canUndo: false,
      canRedo: false,
    });
  });

  test('Boxed In allows undo and restart until it is won', async () => {
    const student = await course.enrol();
    const attempt = await start(student, 'fixed');
    const send = (action: string, body?: object) => student.post(`${gamePath(attempt)}/${action}`, body);
    await play(student, attempt, ['dd']);
    for (const [action, body] of CHANGES) await send(action, body).expect(200);
    await play(student, attempt, ['ddd']);
    for (const [action, body] of CHANGES) expect(await refusal(send(action, body))).toBe('409 game-over');
  });

  test('none can be deleted, get a hint, or be played by staff', async () => {
    const student = await course.enrol();
    const attempt = await start(student, 'fixed');
    for (const game of [gamePath(attempt, 0), gamePath(attempt, 1)]) {
      for (const api of [student, course.staff]) {
        expect(await refusal(api.delete(game))).toBe('403 forbidden');
        expect(await refusal(api.get(`${game}/hint`))).toBe('403 forbidden');
      }
      expect(await refusal(course.staff.post(`${game}/moves`, { moves: 'd' }))).toBe('403 forbidden');
    }
  });

  test('none changes after its attempt ends, won or not', async () => {
    const student = await course.enrol();
    const attempt = await sit(student, 'fixed', ['dd', 'add']);
    const before = await student.get('/v1/games');
    for (const index of [0, 1, 2]) {
      for (const [action, body] of [...CHANGES, ['moves', { moves: 'd' }]]) {
        expect(await refusal(student.post(`${gamePath(attempt, index)}/${action}`, body))).toBe(
          '409 attempt-closed',
        );
      }
    }
    await student.get('/v1/games').expect(200, before.body);
  });

  describe('the solver and Boxed In hints', () => {
    const solve = (api) => api.post('/v1/boxed-in/solve', { xsb: CORRIDOR });
    const hint = async (api, kind = 'boxed-in', body: object = { xsb: CORRIDOR }) =>
      api.get(`/v1/games/${(await api.post(`/v1/${kind}/games`, body)).body.id}/hint`);
    const statuses = async (api) => [(await solve(api)).status, (await hint(api)).status];
    afterEach(() => clock.advance(1_000));

    test('close while a solve task is open, until the last extension ends', async () => {
      const student = await course.enrol();
      const id = await course.set({ opensAt: clock.in(10), closesAt: clock.in(100) });
      expect(await statuses(student)).toEqual([200, 200]);

      clock.advance(10);
      for (const { status, body } of [
        await solve(student),
        await hint(student),
        await solve(course.anonymous),
      ]) {
        expect({ status, ...body }).toMatchObject({
          status: 403,
          code: 'solver-closed',
          detail: expect.stringContaining(clock.in(90)),
        });
      }
      expect(await statuses(course.staff)).toEqual([200, 200]);
      expect((await hint(student, 'chaser', {})).status).toBe(200);

      await course.staff
        .put(`/v1/assignments/${id}/extensions/${student.id}`, { closesAt: clock.in(200) })
        .expect(200);
      clock.advance(199);
      expect((await solve(course.anonymous)).body.detail).toContain(clock.in(1));
      clock.advance(1);
      expect(await statuses(student)).toEqual([200, 200]);
    });

    test('stay open for an assignment with no solve task or no closing time', async () => {
      await course.set({ closesAt: clock.in(100), tasks: [HUNT] });
      await course.set({ tasks: [WALK] });
      expect(await statuses(course.anonymous)).toEqual([200, 200]);
    });

    test.each([
      [SolverAccess.Open, 100, 200],
      [SolverAccess.Closed, -100, 403],
    ])('follow the setting %s whatever is open', async (solver, closesIn, status) => {
      await course.set({ closesAt: clock.in(closesIn) });
      const server = await startServer(course.database, { solver });
      try {
        expect(await statuses(server.anonymous)).toEqual([status, status]);
        expect(await statuses(server.staff)).toEqual([200, 200]);
      } finally {
        await server.stop();
      }
    });
  });
});
