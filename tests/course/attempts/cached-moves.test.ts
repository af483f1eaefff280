// A game that has just been moved is in the cache, and its next move reads nothing first.
import { gamePath, refusal, start, useClock, useCourse } from '../../support/course';
import { onEachDatabase } from '../../support/databases';
import { runSql } from '../../support/sample-course';
import { serverForTest } from '../../support/server-for-test';

onEachDatabase('a graded game in play', (newDatabase) => {
  const clock = useClock();
  const course = useCourse(newDatabase);

  async function inPlay() {
    const [student, id] = [await course.enrol(), await course.set({ timeLimitSeconds: 60 })];
    const attempt = await start(student, id);
    const move = (key = crypto.randomUUID(), moves = 'w') =>
      student.post(`${gamePath(attempt)}/moves`, { moves }).set('Idempotency-Key', key);
    const first = await move('first').expect(200);
    await move().expect(200);
    return { student, id, attempt, move, first };
  }

  test('answers a repeated key as it did, and refuses it with another body', async () => {
    const { move, first } = await inPlay();
    expect((await move('first').expect(200)).body).toEqual(first.body);
    await move().expect('ETag', '"3"');
    expect(await refusal(move('first', 'a'))).toBe('422 idempotency-key-reused');
  });

  test('takes no move after its time is up, but still answers a repeat', async () => {
    const { move, first } = await inPlay();
    clock.advance(61);
    expect(await refusal(move())).toBe('409 attempt-closed');
    expect((await move('first').expect(200)).body).toEqual(first.body);
  });

  test.each([
    [
      'the attempt ends',
      ({ attempt }) => `UPDATE attempts SET ended_at = started_at WHERE id = '${attempt.id}'`,
    ],
    ['the assignment closes', ({ id }) => `UPDATE assignments SET closes_at = 1 WHERE id = '${id}'`],
  ])('takes no move once, by another process, %s', async (_change, statement) => {
    const game = await inPlay();
    await runSql(course.database, statement(game));
    expect(await refusal(game.move())).toBe('409 attempt-closed');
  });

  describe.each([
    ['this server', () => course],
    ['another process', () => serverForTest(course.database)],
  ])('once %s', (_where, serverOf) => {
    test.each([
      ['revokes', (staff, id) => staff.delete(`/v1/people/${id}/token`).expect(204)],
      ['replaces', (staff, id) => staff.post(`/v1/people/${id}/token`).expect(200)],
      ['withdraws', (staff, id) => staff.patch(`/v1/people/${id}`, { withdrawn: true }).expect(200)],
    ])('%s, the token makes no move', async (_change, change) => {
      const { student, move } = await inPlay();
      await change((await serverOf()).staff, student.id);
      expect(await refusal(move())).toBe('401 unauthorized');
    });
  });
});
