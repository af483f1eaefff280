import {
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
import { startServer } from '../../support/server';

const PRACTICE = { practice: true };
const clock = useClock();

onEachDatabase('attempts', (newDatabase) => {
  const course = useCourse(newDatabase, { practiceAttempts: 2 });
  const setUp = async (document?: object) => {
    const id = await course.set(document);
    return { id, student: await course.enrol(), attempts: `/v1/assignments/${id}/attempts` };
  };

  describe('while a start waits for its deal', () => {
    const whileDealing = (event: () => unknown) => {
      const { dealPool } = course.services;
      const deal = dealPool.deal.bind(dealPool);
      jest.spyOn(dealPool, 'deal').mockImplementationOnce(async (tasks) => {
        await event();
        return deal(tasks);
      });
    };
    afterEach(() => jest.restoreAllMocks());

    test('the assignment may close, and no attempt is spent', async () => {
      const { id, student, attempts } = await setUp({ closesAt: clock.in(5) });
      whileDealing(() => clock.advance(10));
      expect((await student.post(attempts).expect(409)).body.code).toBe('assignment-closed');
      expect(await course.gradeOf(id, student)).toMatchObject({ attempts: 0 });
    });

    test('the assignment may be replaced, and the new one is dealt', async () => {
      const { id, student } = await setUp({ tasks: [WALK] });
      whileDealing(async () => {
        await course.staff.delete(`/v1/assignments/${id}`).expect(204);
        await course.staff.post('/v1/assignments', { id, tasks: [HUNT, WALK] }).expect(201);
      });
      expect((await start(student, id)).games.map(({ task }) => task)).toEqual(['hunt', 'hunt', 'walk']);
    });
  });

  describe('starting and finishing', () => {
    test('an attempt lists its games in task order, and has no marks until it ends', async () => {
      const { id, student } = await setUp({ tasks: [HUNT, WALK] });
      expect(await start(student, id)).toMatchObject({
        status: 'open',
        practice: false,
        deadline: clock.in(600),
        games: [
          { task: 'hunt', kind: 'chaser', par: null },
          { task: 'hunt', kind: 'chaser', par: null },
          { task: 'walk', kind: 'boxed-in', par: 3 },
        ],
        score: null,
        maxScore: 30,
      });
      expect(await course.gradeOf(id, student)).toMatchObject({ score: null, attempts: 1 });
    });

    test('ten simultaneous starts make one attempt, even through two servers', async () => {
      const { id, student, attempts } = await setUp();
      const second = await startServer(course.database);
      const doors = [student, second.as(student.token)];
      const starts = Array.from({ length: 10 }, (_, index) => doors[index % 2].post(attempts));
      const answers = await Promise.all(starts).finally(second.stop);

      expect(answers.map(({ status }) => status).sort()).toEqual([...Array(9).fill(200), 201]);
      expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
      expect((await student.get('/v1/games')).body.items).toHaveLength(1);
      expect((await course.gradeOf(id, student)).attempts).toBe(1);
    });

    test('a repeated start gets its first answer and spends nothing, even after the attempt has ended', async () => {
      const { id, student, attempts } = await setUp();
      const keyed = (api, body?: object) => api.post(attempts, body).set('Idempotency-Key', 'go');
      const first = await keyed(student).expect(201);
      await finish(student, first.body);

      await keyed(student).expect(201, first.body);
      expect((await course.gradeOf(id, student)).attempts).toBe(1);
      expect(await refusal(keyed(student, PRACTICE))).toBe('422 idempotency-key-reused');
      expect((await keyed(await course.enrol()).expect(201)).body.id).not.toBe(first.body.id);
    });

    test('a repeated finish gets its first answer, with a key or without', async () => {
      const { id, student } = await setUp();
      const attempt = await start(student, id);
      const keyed = () => student.post(`/v1/attempts/${attempt.id}/finish`).set('Idempotency-Key', 'end');
      const [first, second] = await Promise.all([keyed().expect(200), keyed().expect(200)]);
      clock.advance(5);

      expect([second.body, (await keyed()).body, await finish(student, attempt)]).toEqual(
        Array(3).fill(first.body),
      );
      expect((await student.get(gamePath(attempt))).body).toMatchObject({ status: 'closed', version: 1 });
    });

    test('attempts run out', async () => {
      const { id, student, attempts } = await setUp({ attempts: 2 });
      await sit(student, id, []);
      await sit(student, id, []);
      expect(await refusal(student.post(attempts))).toBe('409 no-attempts-left');
      expect((await student.get(`/v1/assignments/${id}`)).body).toMatchObject({
        attempts: 2,
        attemptsUsed: 2,
      });
    });

    test('students list only their own attempts', async () => {
      const { id, student } = await setUp();
      const other = await course.enrol();
      const [mine, theirs] = [await start(student, id), await start(other, id)];
      const listed = async (api, query: string) => (await api.get(`/v1/attempts?${query}`)).body.items;

      expect(await listed(student, `studentId=${other.id}`)).toEqual([mine]);
      expect(await listed(course.staff, `studentId=${other.id}`)).toEqual([theirs]);
      expect(await listed(course.staff, `assignmentId=${id}`)).toEqual([mine, theirs]);
    });
  });

  describe('practice', () => {
    test('is scored alike, but spends no attempt and never reaches the grades', async () => {
      const { id, student } = await setUp({ attempts: 1 });
      expect(await sit(student, id, ['ddd'], PRACTICE)).toMatchObject({ practice: true, score: 10 });
      expect(await course.gradeOf(id, student)).toMatchObject({ score: null, attempts: 0 });
      await sit(student, id, []);
      expect(await course.gradeOf(id, student)).toMatchObject({ score: 0, attempts: 1 });
    });

    test('can be open beside a counted attempt', async () => {
      const { id, student, attempts } = await setUp();
      const [counted, practice] = [await start(student, id), await start(student, id, PRACTICE)];
      await student.post(attempts).expect(200, counted);
      await student.post(attempts, PRACTICE).expect(200, practice);
    });

    test('has a quota, which never blocks a counted attempt', async () => {
      const { id, student, attempts } = await setUp();
      await sit(student, id, [], PRACTICE);
      await sit(student, id, [], PRACTICE);
      expect(await refusal(student.post(attempts, PRACTICE))).toBe('409 quota-exceeded');
      await start(student, id);
    });

    test('can be forbidden to students', async () => {
      const { student, attempts } = await setUp({ practice: false });
      expect(await refusal(student.post(attempts, PRACTICE))).toBe('403 forbidden');
    });

    test.each([
      ['before it opens', () => ({ opensAt: clock.in(60) })],
      ['after it closes', () => ({ closesAt: clock.in(-60) })],
      ['where students may not', () => ({ practice: false })],
    ])('is open to staff %s, and is all that they may do', async (_, settings) => {
      const id = await course.set(settings());
      expect((await sit(course.staff, id, ['ddd'], PRACTICE)).score).toBe(10);
      expect(await refusal(course.staff.post(`/v1/assignments/${id}/attempts`))).toBe('403 forbidden');
    });
  });

  test('an assignment that has not opened is to students like one that does not exist', async () => {
    const { id, student, attempts } = await setUp({ opensAt: clock.in(60), leaderboard: true });
    const isListed = async (api) =>
      (await api.get('/v1/assignments')).body.items.some((each) => each.id === id);
    const { detail } = (await student.get('/v1/assignments/none').expect(404)).body;
    const requests = [
      () => student.get(`/v1/assignments/${id}`),
      () => student.get(`/v1/assignments/${id}/leaderboard`),
      () => student.post(attempts),
      () => student.post(attempts, PRACTICE),
    ];
    for (const request of requests) {
      expect((await request().expect(404)).body.detail).toBe(detail.replace('none', id));
    }
    expect([await isListed(student), await isListed(course.staff)]).toEqual([false, true]);

    clock.advance(60);
    expect(await isListed(student)).toBe(true);
    await start(student, id);
  });

  describe.each([
    ['its time limit', () => ({ timeLimitSeconds: 30, closesAt: clock.in(90) })],
    ['the closing time', () => ({ timeLimitSeconds: 90, closesAt: clock.in(30) })],
  ])('when %s comes first', (_, settings) => {
    test('an open attempt is scored as it stands, and only its unfinished games get a new version', async () => {
      const { id, student } = await setUp({ ...settings(), tasks: [WALK, HUNT] });
      const attempt = await start(student, id);
      expect(attempt.deadline).toBe(clock.in(30));
      clock.advance(29);
      await play(student, attempt, ['ddd', 'a']);
      clock.advance(1);

      const games = (await student.get('/v1/games')).body.items;
      expect(games.map(({ status, version }) => `${status} ${version}`)).toEqual([
        'won 1',
        'closed 2',
        'closed 1',
      ]);
      expect(games[1]).toMatchObject({ legalMoves: [], canUndo: false });
      const { body } = await student.get(`/v1/attempts/${attempt.id}`);
      expect(body).toMatchObject({ status: 'finished', finishedAt: attempt.deadline, score: 12.5 });
      const history = (await student.get(`${gamePath(attempt, 1)}/history`)).body.items;
      expect(history.at(-1)).toEqual({ version: 2, action: 'close', input: '', at: attempt.deadline });
    });

    test('a late move does not count', async () => {
      const { id, student } = await setUp(settings());
      const attempt = await start(student, id);
      await play(student, attempt, ['dd']);
      clock.advance(30);
      expect(await refusal(student.post(`${gamePath(attempt)}/moves`, { moves: 'd' }))).toBe(
        '409 attempt-closed',
      );
      expect((await course.gradeOf(id, student)).score).toBe(0);
    });

    test('it holds across a restart', async () => {
      const { id, student } = await setUp(settings());
      const attempt = await start(student, id);
      await play(student, attempt, ['ddd']);
      await course.stop();
      clock.advance(3600);
      Object.assign(course, await startServer(course.database));

      expect(await course.gradeOf(id, student)).toMatchObject({ score: 10, attempts: 1 });
      const { body } = await course.as(student.token).get(`/v1/attempts/${attempt.id}`);
      expect(body.finishedAt).toBe(attempt.deadline);
    });
  });

  test('nothing starts once the assignment has closed', async () => {
    const { student, attempts } = await setUp({ closesAt: clock.in(0) });
    expect(await refusal(student.post(attempts))).toBe('409 assignment-closed');
    expect(await refusal(student.post(attempts, PRACTICE))).toBe('409 assignment-closed');
  });
});
