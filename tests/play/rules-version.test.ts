import { sql } from '../../src/platform/db/database';
import { refusal, useCourse } from '../support/course';
import { onEachDatabase } from '../support/databases';

onEachDatabase('a game dealt under another version of the rules', (newDatabase) => {
  const course = useCourse(newDatabase);

  test('is refused and left as it is, while other games work, and can be deleted', async () => {
    const student = await course.enrol();
    const deal = async () => (await student.post('/v1/chaser/games', { seed: 1 }).expect(201)).body;
    const [game, other] = [await deal(), await deal()];
    const { db } = course.services.store;
    await db.commit([sql`UPDATE games SET rules_version = 99 WHERE id = ${game.id}`]);

    const path = `/v1/games/${game.id}`;
    for (const route of [path, `${path}/board`, `${path}/hint`, `/v1/watch/${game.watchId}`]) {
      expect(await refusal(student.get(route))).toBe('409 rules-unavailable');
    }
    const { body } = await student.post(`${path}/moves`, { moves: 'd' }).expect(409);
    expect(body.detail).toContain('version 99 of the rules of CHASER, but version 1 is loaded');
    expect(await db.read(sql`SELECT version FROM games WHERE id = ${game.id}`)).toEqual([{ version: 0 }]);
    expect((await student.get('/v1/games').expect(200)).body.items).toEqual([other]);
    await student.delete(path).expect(204);
  });
});
