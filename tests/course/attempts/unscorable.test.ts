import { sql } from '../../../src/platform/db/database';
import { finish, gamePath, play, refusal, sit, start, useClock, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';

onEachDatabase('an attempt that cannot be scored', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);
  const write = (statement) => course.services.store.db.commit([statement]);

  const DAMAGE = {
    'a game of unknown rules': (id) => sql`UPDATE games SET rules_version = 99 WHERE id = ${id}`,
    'a game of an absent kind': (id) => sql`UPDATE games SET kind = 'gone' WHERE id = ${id}`,
    'a damaged game': (id) => sql`UPDATE games SET saved = 'junk' WHERE id = ${id}`,
    'a missing game': (id) => sql`DELETE FROM games WHERE id = ${id}`,
  };

  test.each(Object.entries(DAMAGE))('with %s stops nothing else', async (_name, damage) => {
    const [unlucky, other] = [await course.enrol(), await course.enrol()];
    const [id, otherId] = [await course.set({ timeLimitSeconds: 60 }), await course.set()];
    const attempt = await start(unlucky, id);
    await write(damage(attempt.games[0].gameId));
    await play(other, await start(other, id), ['ddd']);
    clock.advance(61);

    for (const each of [id, otherId]) {
      await course.staff.get(`/v1/assignments/${each}/grades?format=csv`).expect(200);
      await course.staff.patch(`/v1/assignments/${each}`, { timeLimitSeconds: 6_000 }).expect(200);
      await course.staff.put(`/v1/assignments/${each}/extensions/${other.id}`, {}).expect(200);
    }
    expect(await course.gradeOf(id, other)).toMatchObject({ score: 10 });
    expect(await course.gradeOf(id, unlucky)).toMatchObject({ score: null, unscoredAttempts: 1 });
    const { items } = (await unlucky.get('/v1/attempts').expect(200)).body;
    expect(items).toMatchObject([
      { status: 'finished', score: null, tasks: [{ feedback: expect.stringContaining('cannot be scored') }] },
    ]);
    expect(await sit(unlucky, id, ['ddd'])).toMatchObject({ number: 2, score: 10 });
  });

  test('gets its marks once its rules are back', async () => {
    const [student, id] = [await course.enrol(), await course.set()];
    const attempt = await start(student, id);
    await play(student, attempt, ['ddd']);
    const setVersion = (version) =>
      write(sql`UPDATE games SET rules_version = ${version} WHERE attempt_id = ${attempt.id}`);
    await setVersion(99);
    expect((await finish(student, attempt)).tasks[0].feedback).toMatch(/version 99 of the rules of Boxed In/);
    expect(await refusal(student.get(gamePath(attempt)))).toBe('409 rules-unavailable');

    await setVersion(1);
    expect(await course.gradeOf(id, student)).toEqual(expect.not.objectContaining({ unscoredAttempts: 1 }));
    expect(await course.gradeOf(id, student)).toMatchObject({ score: 10 });
  });
});
