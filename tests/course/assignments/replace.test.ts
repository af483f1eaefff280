import { gamePath, HUNT, refusal, sit, start, unique, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

onEachDatabase('previewing and replacing an assignment', (newDatabase) => {
  const course = useCourse(newDatabase);
  const preview = async (document: object) =>
    (await course.staff.post('/v1/assignments?dryRun=true', document).expect(200)).body;

  test('a dry run warns of a wrong year, and stores nothing', async () => {
    const [id, stored] = [unique('lab'), await course.set()];
    const entries = await course.audited();
    expect(await preview({ id, closesAt: '2020-03-01T09:00Z', tasks: [WALK] })).toMatchObject({
      status: 'closed',
      exists: false,
      warnings: [expect.stringContaining('Check its date and year')],
    });
    const route = `/v1/assignments/${stored}`;
    await course.staff.put(`${route}?dryRun=true`, { id: stored, attempts: 9, tasks: [WALK] }).expect(200);
    expect((await course.staff.patch(`${route}?dryRun=true`, { attempts: 9 })).body.attempts).toBe(9);
    await course.staff.get(`/v1/assignments/${id}`).expect(404);
    expect((await course.staff.get(route)).body.attempts).toBe(3);
    expect(await course.audited()).toEqual(entries);
  });

  test('a mended file takes its place until a student starts a counted attempt', async () => {
    const [student, id] = [await course.enrol(), await course.set({ title: 'Old', attempts: 1 })];
    const route = `/v1/assignments/${id}`;
    const mended = { id, tasks: [HUNT, WALK] };
    await course.staff.put(`${route}/extensions/${student.id}`, { extraAttempts: 1 }).expect(200);
    const practice = await start(student, id, { practice: true });
    expect(await preview(mended)).toMatchObject({ exists: true, progress: { canReplace: true } });
    expect(await refusal(course.staff.put(route, { ...mended, id: 'other' }))).toBe('422 invalid-input');

    await course.staff.put(route, mended).expect(200);
    expect((await student.get(route)).body).toMatchObject({ title: id, maxScore: 30, attempts: 4 });
    await student.get(gamePath(practice)).expect(404);
    expect((await course.audited()).find(({ action }) => action === 'assignment.replace')).toMatchObject({
      before: { title: 'Old' },
      after: { title: id },
    });

    expect(await sit(student, id, ['add', 'add', 'ddd'])).toMatchObject({ score: 30 });
    expect(await preview(mended)).toMatchObject({ exists: true, progress: { canReplace: false } });
    expect(await refusal(course.staff.put(route, mended))).toBe('409 already-attempted');
  });

  test('an attempt that races a replacement is always of the tasks that stand', async () => {
    const student = await course.enrol();
    for (let round = 0; round < 10; round++) {
      const id = await course.set();
      const [replaced, attempt] = await Promise.all([
        course.staff.put(`/v1/assignments/${id}`, { id, tasks: [{ ...WALK, id: 'new' }] }),
        new Promise((resolve) => setTimeout(resolve, 2 * round)).then(() => start(student, id)),
      ]);
      expect(`${replaced.status} ${attempt.games[0].task}`).toMatch(/^(200 new|409 walk)$/);
    }
  });
});
