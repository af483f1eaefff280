import { CORRIDOR, refusal, sit, start, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

const LATER = '2100-01-01T00:00:00Z';

onEachDatabase('a tutor', (newDatabase) => {
  const course = useCourse(newDatabase);
  const idsOf = async (api, route: string, field = 'id') =>
    (await api.get(route).expect(200)).body.items.map((item) => item[field]);
  let id, mine, shared, other, tutor, attempts;

  beforeAll(async () => {
    id = await course.set({ leaderboard: true, closesAt: LATER });
    [other, mine] = [await course.enrolIn('Lab B'), await course.enrolIn('Lab A')];
    shared = await course.enrolIn('Lab C, Lab D, and Lab A');
    tutor = await course.addTutor('lab a');
    attempts = [await sit(other, id, ['ddd']), await sit(mine, id, ['ddd']), await sit(shared, id, [])];
    for (const student of [other, mine]) {
      await course.staff
        .put(`/v1/assignments/${id}/extensions/${student.id}`, { extraAttempts: 1 })
        .expect(200);
      await course.staff
        .put(`/v1/assignments/${id}/overrides/${student.id}`, { score: 9, reason: 'Appeal' })
        .expect(200);
    }
  });

  test('finds only their own sections in every list', async () => {
    const [both, lab] = [[mine.id, shared.id], `/v1/assignments/${id}`];
    expect(await idsOf(tutor, '/v1/students')).toEqual(both);
    expect(await idsOf(tutor, '/v1/attempts', 'ownerId')).toEqual(both);
    expect(await idsOf(tutor, `/v1/attempts?studentId=${other.id}`)).toEqual([]);
    expect(await idsOf(tutor, '/v1/games')).toEqual(attempts.slice(1).map(({ games }) => games[0].gameId));
    expect(await idsOf(tutor, `${lab}/grades`, 'studentId')).toEqual(both);
    expect(await idsOf(tutor, `${lab}/leaderboard`, 'studentId')).toEqual(both);
    expect(await idsOf(tutor, `${lab}/extensions`, 'studentId')).toEqual([mine.id]);
    expect(await idsOf(tutor, `${lab}/overrides`, 'studentId')).toEqual([mine.id]);
  });

  test.each(['/v1/students', '/v1/attempts', '/v1/games'])('gets full pages of %s', async (route) => {
    const first = (await tutor.get(`${route}?limit=1`)).body;
    const second = (await tutor.get(`${route}?limit=1&cursor=${first.next}`)).body;
    expect([...first.items, ...second.items].map((item) => item.id)).toEqual(await idsOf(tutor, route));
    expect(second.next).toBeNull();
  });

  test('may have more students than a statement can have values', async () => {
    const students = new Set([mine.id, ...Array.from({ length: 70_000 }, (_, index) => `absent${index}`)]);
    const [member, page] = [
      { id: tutor.id, role: 'tutor', students },
      { after: 0, limit: 10 },
    ];
    const [games, listed] = [
      await course.services.games.list(member, page),
      await course.services.attempts.list(member, {}, page),
    ];
    expect(games.items.map(({ origin }) => origin.owner)).toEqual([mine.id]);
    expect(listed.items.map(({ attempt }) => attempt.owner)).toEqual([mine.id]);
  });

  test.each(['csv', 'canvas', 'moodle'])('exports only their own sections as %s', async (format) => {
    const { text } = await tutor.get(`/v1/assignments/${id}/grades?format=${format}`).expect(200);
    expect([mine, shared, other].map(({ email }) => text.includes(email))).toEqual([true, true, false]);
  });

  test('gets no closed solver, hidden level, board or unopened assignment', async () => {
    expect(await refusal(tutor.post('/v1/boxed-in/solve', { xsb: CORRIDOR }))).toBe('403 solver-closed');
    await course.staff.post('/v1/collections?id=secret', CORRIDOR).expect(201);
    await tutor.post('/v1/boxed-in/games', { level: 'secret/1' }).expect(403);
    expect(await idsOf(tutor, '/v1/collections')).toEqual(['starter']);
    const tasksFor = async (api) => (await api.get(`/v1/assignments/${id}`)).body.tasks;
    expect(await tasksFor(tutor)).toEqual(await tasksFor(mine));
    expect(await tasksFor(tutor)).not.toEqual(await tasksFor(course.staff));
    await tutor.get(`/v1/assignments/${await course.set({ opensAt: LATER, tasks: [WALK] })}`).expect(403);
  });

  test('still reads an attempted assignment whose opening is put off', async () => {
    const [lab, unattempted] = [await course.set(), await course.set({ opensAt: LATER })];
    await sit(mine, lab, ['ddd']);
    await course.staff.patch(`/v1/assignments/${lab}`, { opensAt: LATER }).expect(200);
    expect((await tutor.get(`/v1/assignments/${lab}/grades/${mine.id}`).expect(200)).body.score).toBe(10);
    const listed = await idsOf(tutor, '/v1/assignments');
    expect([listed.includes(lab), listed.includes(unattempted)]).toEqual([true, false]);
    expect(await idsOf(other, '/v1/assignments')).not.toContain(lab);
    await other.get(`/v1/assignments/${lab}`).expect(404);
  });

  test('practises on the terms of a student', async () => {
    const colleague = await course.addTutor('Lab Z');
    const attempt = await start(colleague, id, { practice: true });
    expect(await idsOf(colleague, '/v1/attempts')).toEqual([attempt.id]);
    await colleague
      .post(`/v1/assignments/${await course.set({ practice: false })}/attempts`, { practice: true })
      .expect(403);
  });

  test('with no sections has every student, and a change of sections holds at once', async () => {
    const everyones = await course.addTutor();
    expect(await idsOf(everyones, '/v1/students')).toEqual([other.id, mine.id, shared.id]);
    await course.staff.patch(`/v1/people/${everyones.id}`, { sections: ['Lab B'] }).expect(200);
    expect(await idsOf(everyones, '/v1/students')).toEqual([other.id]);
    expect((await everyones.get('/v1/me')).body).toMatchObject({ role: 'tutor', sections: ['Lab B'] });
    expect(await idsOf(course.staff, '/v1/staff')).toContain(everyones.id);
  });

  test('can have a section whose own name holds "and"', async () => {
    const [student] = [await course.enrolIn('Data and Logic 1'), await course.enrolIn('Data and Logic 2')];
    expect(await idsOf(await course.addTutor('Data and Logic 1'), '/v1/students')).toEqual([student.id]);
  });

  test.each([{ role: 'student' }, { sections: ['Lab A'] }, { role: 'tutor', sections: [' '] }])(
    'is not added with %j',
    (rest) => course.staff.post('/v1/staff', { name: 'Lab tutor', ...rest }).expect(422),
  );
});
