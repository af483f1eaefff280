import { HUNT, play, refusal, sit, start, useClock, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

const clock = useClock();

onEachDatabase('a term', (newDatabase) => {
  const course = useCourse(newDatabase);
  const change = (id: string, body: object) => course.staff.patch(`/v1/assignments/${id}`, body);
  const extensionPath = (id: string, student) => `/v1/assignments/${id}/extensions/${student.id}`;
  const extend = (id: string, student, body: object) => course.staff.put(extensionPath(id, student), body);
  const reread = async (attempt) => (await course.staff.get(`/v1/attempts/${attempt.id}`)).body;

  describe('marks', () => {
    const tasks = [{ ...WALK, efficiency: 0.5 }, HUNT];

    test.each([
      ['perfect play', ['ddd', 'add', 'add'], 10, 20],
      ['seven moves against a par of three', ['dadaddd'], 7.14, 0],
      ['moves that were undone or blocked', ['dzwddd'], 10, 0],
      ['one push short', ['dd'], 0, 0],
      ['a win, and half of the targets', ['', 'add', 'a'], 0, 12.5],
      ['a quit after half of the targets', ['', 'aq'], 0, 2.5],
      ['running out of energy', ['', 'w'.repeat(20), 'add'], 0, 10],
    ])('follow the formulas for %s', async (_, keys, walk, hunt) => {
      const attempt = await sit(await course.enrol(), await course.set({ tasks }), keys);
      expect(attempt).toMatchObject({ score: walk + hunt, tasks: [{ score: walk }, { score: hunt }] });
    });

    test('come with feedback that shows the working and the mistakes', async () => {
      const corner = { ...WALK, id: 'corner', xsb: '#####\n#.$ #\n#@  #\n#####' };
      const id = await course.set({ tasks: [tasks[0], corner, HUNT] });
      const attempt = await sit(await course.enrol(), id, ['daddd', 'wd', 'wwwa', 'add']);
      const [walk, stuck, hunt] = attempt.tasks.map(({ feedback }) => feedback);

      expect(walk).toContain('Solved in 5 moves; par is 3');
      expect(walk).toContain('10 × (1 − 0.5 + 0.5 × 3 ÷ 5) = 8 of 10');
      expect(walk).toMatch(/Final board:\n#######\n# {3}X.#\n#######/);
      expect(stuck).toContain('On turn 2, a box got stuck (row 1, column 3)');
      expect(hunt).toContain('20 × (1 won + 0.5 × 0.5 for the share arrested in the rest) ÷ 2 = 12.5 of 20');
      expect(hunt).toContain('Blocked moves wasted 3 energy');
    });

    test('keep the best attempt or the last, and an open one never counts', async () => {
      const [id, student] = [await course.set({ tasks }), await course.enrol()];
      const [best, last] = [await sit(student, id, ['ddd']), await sit(student, id, ['daddd'])];
      await start(student, id);
      expect(await course.gradeOf(id, student)).toMatchObject({ score: 10, attemptId: best.id, attempts: 3 });
      await change(id, { keep: 'last' }).expect(200);
      expect(await course.gradeOf(id, student)).toMatchObject({ score: 8, attemptId: last.id });
    });

    test('keep the earlier of two equal attempts', async () => {
      const [id, student] = [await course.set({ tasks }), await course.enrol()];
      const [earlier] = [await sit(student, id, ['ddd']), await sit(student, id, ['', 'add'])];
      expect(await course.gradeOf(id, student)).toMatchObject({ score: 10, attemptId: earlier.id });
    });

    // The first attempt has 8 + 0, and the second 0 + 12.5.
    test.each([
      [{ id: 'walk', points: 20 }, 16, 40, 0],
      [{ id: 'walk', points: 15, efficiency: 0 }, 15, 35, 0],
      [{ id: 'hunt', partial: 1 }, 15, 30, 1],
      [{ id: 'hunt', void: true }, 8, 10, 0],
    ])('are worked out again for everyone after %j', async (task, score, maxScore, kept) => {
      const [id, student] = [await course.set({ tasks }), await course.enrol()];
      const attempts = [await sit(student, id, ['daddd']), await sit(student, id, ['', 'add', 'a'])];
      await change(id, { tasks: [task] }).expect(200);

      expect(await course.gradeOf(id, student)).toMatchObject({
        score,
        maxScore,
        attemptId: attempts[kept].id,
      });
      expect(await reread(attempts[kept])).toMatchObject({ score, maxScore });
      await change(id, {
        tasks: [
          { id: 'walk', points: 10, efficiency: 0.5 },
          { id: 'hunt', partial: 0.5, void: false },
        ],
      });
      expect(await reread(attempts[kept])).toEqual(attempts[kept]);
    });
  });

  describe('a change', () => {
    test('of deadline moves open attempts, but revives none that has run out', async () => {
      const id = await course.set({ closesAt: clock.in(100), timeLimitSeconds: 60 });
      const [early, late] = [await course.enrol(), await course.enrol()];
      const overdue = await start(early, id);
      clock.advance(70);
      const open = await start(late, id);
      expect(open.deadline).toBe(clock.in(30));

      await change(id, { closesAt: clock.in(200), timeLimitSeconds: 600 }).expect(200);
      expect(await reread(open)).toMatchObject({ status: 'open', deadline: clock.in(200) });
      expect(await reread(overdue)).toMatchObject({ status: 'finished', deadline: overdue.deadline });

      await play(late, open, ['ddd']);
      await change(id, { closesAt: clock.in(0) }).expect(200);
      expect(await reread(open)).toMatchObject({ status: 'finished', score: 10 });
      await change(id, { closesAt: null }).expect(200);
      expect((await start(late, id)).number).toBe(2);
    });

    test('of deadline to the past never has an attempt end before it began', async () => {
      const id = await course.set();
      const attempt = await start(await course.enrol(), id);
      await change(id, { closesAt: clock.in(-3600) }).expect(200);
      expect(await reread(attempt)).toMatchObject({ status: 'finished', finishedAt: attempt.startedAt });
    });

    test.each([
      [{ closesAt: '2027-03-01T09:00' }, 'closesAt'],
      [{ opensAt: '2027-03-02T09:00Z', closesAt: '2027-03-01T09:00Z' }, 'closesAt'],
      [{ attempts: 0 }, 'attempts'],
      [{ title: ' ' }, 'title'],
      [{ tasks: [{ id: 'nope', points: 1 }] }, 'tasks[0].id'],
      [{ tasks: [{ id: 'walk', fullMarksAt: 1 }] }, 'tasks[0].fullMarksAt'],
      [{ tasks: [{ id: 'walk', points: -1 }] }, 'tasks[0].points'],
    ])('such as %j is refused whole', async (body, field) => {
      const id = await course.set();
      const before = await course.staff.get(`/v1/assignments/${id}`);
      expect((await change(id, { keep: 'last', ...body }).expect(422)).body.errors).toMatchObject([
        { field },
      ]);
      await course.staff.get(`/v1/assignments/${id}`).expect(200, before.body);
    });
  });

  describe('an extension', () => {
    test('gives one student a later deadline and an extra attempt, until it is withdrawn', async () => {
      const id = await course.set({ closesAt: clock.in(60), attempts: 1 });
      const [student, other] = [await course.enrol(), await course.enrol()];
      const tryToStart = (api) => refusal(api.post(`/v1/assignments/${id}/attempts`));
      await sit(student, id, []);
      clock.advance(60);

      const closesAt = clock.in(100);
      await extend(id, student, { closesAt }).expect(200);
      expect(await tryToStart(student)).toBe('409 no-attempts-left');
      await extend(id, student, { closesAt, extraAttempts: 2 }).expect(200);
      expect((await student.get(`/v1/assignments/${id}`)).body).toMatchObject({
        status: 'open',
        closesAt,
        attempts: 3,
      });
      expect(await sit(student, id, ['ddd'])).toMatchObject({ deadline: closesAt, score: 10 });
      expect(await tryToStart(other)).toBe('409 assignment-closed');

      await course.staff.delete(extensionPath(id, student)).expect(204);
      expect(await tryToStart(student)).toBe('409 assignment-closed');
      expect((await course.gradeOf(id, student)).score).toBe(10);
    });

    test('of time reaches an attempt that is open', async () => {
      const [id, student] = [await course.set({ timeLimitSeconds: 60 }), await course.enrol()];
      const attempt = await start(student, id);
      await extend(id, student, { extraSeconds: 30 }).expect(200);
      clock.advance(89);
      await play(student, attempt, ['ddd']);
      clock.advance(1);
      expect(await reread(attempt)).toMatchObject({ status: 'finished', score: 10 });
    });

    test("never shortens anything, even once everyone's deadline has passed it", async () => {
      const [id, student] = [await course.set({ closesAt: clock.in(60) }), await course.enrol()];
      await extend(id, student, { closesAt: clock.in(30) }).expect(422);
      await extend(id, student, { closesAt: clock.in(90) }).expect(200);
      await change(id, { closesAt: clock.in(120) }).expect(200);
      await extend(id, student, { closesAt: clock.in(90), extraAttempts: 1 }).expect(200);
      expect((await start(student, id)).deadline).toBe(clock.in(120));
    });
  });

  test('the leaderboard is off until staff turn it on, and shows students no names or ids', async () => {
    const id = await course.set();
    const path = `/v1/assignments/${id}/leaderboard`;
    const [last, first, joint] = [await course.enrol(), await course.enrol(), await course.enrol()];
    await sit(last, id, []);
    await sit(last, id, ['ddd'], { practice: true });
    await sit(first, id, ['ddd']);
    await sit(joint, id, ['ddd']);
    expect(await refusal(last.get(path))).toBe('403 forbidden');
    expect((await course.staff.get(path)).body.items[2]).toMatchObject({
      studentId: last.id,
      name: last.name,
    });

    await change(id, { leaderboard: true }).expect(200);
    expect((await last.get(path)).body.items).toEqual([
      { rank: 1, score: 10, isYou: false },
      { rank: 1, score: 10, isYou: false },
      { rank: 3, score: 0, isYou: true },
    ]);
  });

  test('an assignment can be deleted after practice, but not after a counted attempt', async () => {
    const [id, student] = [await course.set(), await course.enrol()];
    await start(student, id, { practice: true });
    await extend(id, student, { extraAttempts: 1 }).expect(200);
    await course.staff.delete(`/v1/assignments/${id}`).expect(204);
    expect((await student.get('/v1/games')).body.items).toEqual([]);

    await course.set({ id });
    expect((await student.get(`/v1/assignments/${id}`)).body.attempts).toBe(3);
    await start(student, id);
    expect(await refusal(course.staff.delete(`/v1/assignments/${id}`))).toBe('403 forbidden');
  });
});
