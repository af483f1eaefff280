import { sql } from '../../../src/platform/db/database';
import {
  CORRIDOR,
  gamePath,
  play,
  refusal,
  sit,
  start,
  unique,
  useClock,
  useCourse,
  WALK,
} from '../../support/course';
import { onEachDatabase } from '../../support/databases';

const DAY = 86_400;

onEachDatabase('late work', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);
  const setLab = () =>
    course.set({ closesAt: clock.in(60), late: { until: clock.in(3 * DAY), penaltyPerDay: 0.1 } });
  const read = async (api, id: string) => (await api.get(`/v1/assignments/${id}`).expect(200)).body;

  test('keeps the assignment open and the solver closed until it ends, but ends practice', async () => {
    const [student, id] = [await course.enrol(), await setLab()];
    const { late } = await read(student, id);
    const solve = () => refusal(student.post('/v1/boxed-in/solve', { xsb: CORRIDOR }));
    const begin = (practice: boolean) =>
      refusal(student.post(`/v1/assignments/${id}/attempts`, { practice }));
    clock.advance(3 * DAY - 10);
    expect(await read(student, id)).toMatchObject({ status: 'open', lateNow: { days: 3, penalty: 0.3 } });
    expect((await read(course.staff, id)).progress).toMatchObject({
      gradesAreFinal: false,
      finalAt: late.until,
    });
    expect([await solve(), await begin(true)]).toEqual(['403 solver-closed', '409 assignment-closed']);
    const attempt = await start(student, id);
    expect(attempt.deadline).toBe(late.until);
    await play(student, attempt, ['ddd']);

    clock.advance(10);
    expect([await solve(), await begin(false)]).toEqual(['200 undefined', '409 assignment-closed']);
    expect(await read(course.staff, id)).toMatchObject({
      status: 'closed',
      progress: { gradesAreFinal: true },
    });
    expect((await student.get(`/v1/attempts/${attempt.id}`)).body).toMatchObject({
      score: 7,
      scoreBeforePenalty: 10,
      late: { days: 3, penalty: 0.3 },
    });
  });

  test('does not prolong an attempt that began in time, even once its extension is withdrawn', async () => {
    const [student, extended, id] = [await course.enrol(), await course.enrol(), await setLab()];
    const extension = `/v1/assignments/${id}/extensions/${extended.id}`;
    const move = (api, attempt) => refusal(api.post(`${gamePath(attempt)}/moves`, { moves: 'd' }));
    await course.staff.put(extension, { closesAt: clock.in(120) }).expect(200);
    const first = await start(student, id);
    clock.advance(90);
    const second = await start(extended, id);
    expect(await move(student, first)).toBe('409 attempt-closed');
    clock.advance(30);
    await course.staff.delete(extension).expect(204);
    expect(await move(extended, second)).toBe('409 attempt-closed');
  });

  test('is forgiven by an extension that is given afterwards, which staff are told of', async () => {
    const [student, id] = [await course.enrol(), await setLab()];
    clock.advance(60);
    expect(await sit(student, id, ['ddd'])).toMatchObject({ score: 9 });
    const closesAt = clock.in(5 * DAY);
    await course.staff.put(`/v1/assignments/${id}/extensions/${student.id}`, { closesAt }).expect(200);
    expect(await course.gradeOf(id, student)).toMatchObject({ score: 10 });
    clock.advance(4 * DAY);
    expect(await read(course.staff, id)).toMatchObject({
      status: 'closed',
      progress: { gradesAreFinal: false, finalAt: closesAt, runningExtensions: 1 },
    });
    expect((await read(student, id)).progress).toBeUndefined();
    await course.services.store.db.commit([sql`UPDATE people SET withdrawn = 1 WHERE id = ${student.id}`]);
    expect((await read(course.staff, id)).progress).toMatchObject({
      gradesAreFinal: true,
      runningExtensions: 0,
    });
  });

  test('loses all of its marks at worst, however late it is', async () => {
    const late = { until: clock.in(5 * DAY), penaltyPerDay: 0.4 };
    const [student, id] = [await course.enrol(), await course.set({ closesAt: clock.in(60), late })];
    clock.advance(3 * DAY);
    expect(await sit(student, id, ['ddd'])).toMatchObject({ score: 0, late: { days: 3, penalty: 1 } });
  });

  test.each([
    ['late', { closesAt: null }, {}],
    ['late.until', {}, { until: '2100-01-01T00:00Z' }],
    ['late.until', {}, { until: '2100-02-01' }],
    ['late.until', {}, { until: null }],
    ['late.penaltyPerDay', {}, { penaltyPerDay: 10 }],
    ['late.penaltyPerDay', {}, { penaltyPerDay: undefined }],
  ])('is refused for %s with %j %j', async (field, settings, fault) => {
    const late = { until: '2100-02-01T00:00Z', penaltyPerDay: 0.1, ...fault };
    const document = { id: unique('lab'), tasks: [WALK], closesAt: '2100-01-01T00:00Z', ...settings, late };
    expect((await course.staff.post('/v1/assignments', document).expect(422)).body.errors).toMatchObject([
      { field },
    ]);
  });
});
