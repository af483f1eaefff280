import { sql } from '../../../src/platform/db/database';
import { play, sit, start, useClock, useCourse, WALK } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

const DAY = 86_400;
const TASKS = [
  { ...WALK, points: 30 },
  { ...WALK, id: 'more' },
];

onEachDatabase('the preview of a change', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);
  let student;
  beforeAll(async () => (student = await course.enrol('Ada')));
  const set = async (settings = {}) => {
    const id = await course.set({ tasks: TASKS, ...settings });
    const route = `/v1/assignments/${id}`;
    const [extension, override] = ['extensions', 'overrides'].map((sort) => `${route}/${sort}/${student.id}`);
    return { id, route, extension, override };
  };
  const stored = () =>
    Promise.all(
      [
        sql`SELECT * FROM assignments ORDER BY seq`,
        sql`SELECT * FROM attempts ORDER BY seq`,
        sql`SELECT * FROM games ORDER BY id`,
        sql`SELECT * FROM extensions ORDER BY assignment_id`,
        sql`SELECT * FROM overrides ORDER BY assignment_id`,
        sql`SELECT * FROM audit ORDER BY seq`,
      ].map((query) => course.services.db.read(query)),
    );
  const preview = async (method: string, path: string, body?: object) => {
    const before = await stored();
    const { effect } = (await course.staff[method](`${path}?dryRun=true`, body).expect(200)).body;
    expect(await stored()).toEqual(before);
    return effect;
  };
  const move = (before, after) => ({ name: 'Ada', before: { score: before }, after: { score: after } });

  test('has the grade that closing takes from 30 to 0, and leaves the attempt open', async () => {
    const { id, route } = await set({ keep: 'last' });
    await sit(student, id, ['ddd']);
    const open = await start(student, id);
    const change = { closesAt: clock.in(0) };
    expect(await preview('patch', route, change)).toMatchObject({
      gradesMoved: 1,
      attemptsEnded: 1,
      grades: [move(30, 0)],
    });
    await play(student, open, ['', 'ddd']);
    expect((await course.staff.patch(route, change)).body.effect.grades).toMatchObject([move(30, 10)]);
    expect((await course.gradeOf(id, student)).score).toBe(10);
  });

  test('has a percentage that a void changes, but not a score of 0', async () => {
    const { id, route } = await set();
    await sit(student, id, ['ddd']);
    await sit(await course.enrol(), id, []);
    expect(await preview('patch', route, { tasks: [{ id: 'more', void: true }] })).toMatchObject({
      gradesMoved: 1,
      grades: [{ before: { score: 30, maxScore: 40 }, after: { score: 30, maxScore: 30 } }],
    });
  });

  test('says what a shorter extension and a withdrawal take back', async () => {
    const [closesAt, until, extendedTo] = [-60, 5 * DAY, DAY].map(clock.in);
    const { id, extension } = await set({ closesAt, late: { until, penaltyPerDay: 0.2 } });
    await course.staff
      .put(extension, { closesAt: extendedTo, extraAttempts: 2, extraSeconds: 60 })
      .expect(200);
    await sit(student, id, ['ddd']);
    expect(await preview('put', extension, { closesAt: clock.in(60), extraAttempts: 2 })).toMatchObject({
      gradesMoved: 0,
      warnings: [
        `Their closing time goes back from ${extendedTo} to ${clock.in(60)}.`,
        'Their time limit goes down from 660 to 600 seconds.',
      ],
    });
    expect(await preview('delete', extension)).toMatchObject({
      grades: [move(30, 24)],
      warnings: [
        `Their closing time goes back from ${extendedTo} to ${closesAt}, which has passed.`,
        'Their attempts go down from 5 to 3.',
        'Their time limit goes down from 660 to 600 seconds.',
      ],
    });
  });

  test('says why an extension will not help', async () => {
    const { id, extension, override } = await set({ attempts: 1 });
    const { deadline } = await start(student, id);
    await course.staff.put(override, { score: 5, reason: 'Appeal' }).expect(200);
    clock.advance(601);
    await course.gradeOf(id, student);
    expect((await preview('put', extension, { extraSeconds: 60 })).warnings).toEqual([
      `Their last attempt ran out of time at ${deadline}, and does not reopen.`,
      'They have started all of their 1 attempt. Raise extraAttempts to let them start another.',
      'They have an override, so no attempt will change their grade until you withdraw it.',
    ]);
  });

  test('names an override that hides an earned mark, and one that is lost', async () => {
    const { id, route, override } = await set();
    await sit(student, id, ['ddd']);
    expect(await preview('put', override, { score: 12, reason: 'Copied' })).toMatchObject({
      grades: [move(30, 12)],
      warnings: [`An override for "${id}" hides a higher mark: Ada earned 30, and is set to 12.`],
    });
    await course.staff.put(override, { score: 35, reason: 'Appeal' }).expect(200);
    expect(await preview('delete', override)).toMatchObject({
      grades: [move(35, 30)],
      warnings: [`This removes an override for "${id}": Ada was set to 35 (Appeal).`],
    });
    expect((await preview('patch', route, { tasks: [{ id: 'walk', points: 50 }] })).warnings).toEqual([
      `An override for "${id}" hides a higher mark: Ada earned 50, and is set to 35.`,
    ]);
  });

  test('of a replacement has its earlier dates, and an export then says what is above its maximum', async () => {
    const [sooner, later] = [DAY, 2 * DAY].map(clock.in);
    const { id, route, override } = await set({ closesAt: later });
    await course.staff.put(override, { score: 35, reason: 'Oral' }).expect(200);
    const exported = () => course.staff.get(`${route}/grades?format=canvas&maxScore=100`).expect(200);
    await exported().expect('X-Above-Maximum', '0');
    const file = { id, closesAt: sooner, practice: false, tasks: [WALK] };
    const effect = await preview('put', route, file);
    expect(effect).toMatchObject({
      grades: [{ before: { score: 35, maxScore: 40 }, after: { score: 35, maxScore: 10 } }],
      warnings: [
        `The closing time goes back from ${later} to ${sooner}.`,
        'One override is above the maximum of 10, which a gradebook may refuse.',
      ],
    });
    expect(await preview('post', '/v1/assignments', file)).toEqual(effect);
    expect((await course.staff.put(route, file).expect(200)).body.effect).toEqual(effect);
    await exported().expect('X-Above-Maximum', '1');
  });
});
