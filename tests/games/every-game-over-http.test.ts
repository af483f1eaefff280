import { COINS, followHints, ICE, useGames, winningKeys } from '../support/added-games';
import { finish, play, sit, start, useCourse } from '../support/course';
import { onEachDatabase } from '../support/databases';
import { startServer } from '../support/server';
import { SUBJECTS } from './deals';

useGames(ICE, COINS);

onEachDatabase('every game', (newDatabase) => {
  const course = useCourse(newDatabase);

  describe.each(Object.entries(SUBJECTS))('%s', (kind, { settings, task }) => {
    const create = async () => (await course.staff.post(`/v1/${kind}/games`, settings).expect(201)).body;
    const read = async (route: string, api = course.staff) => (await api.get(route).expect(200)).body;

    test('is won by its hints, and undone and redone exactly', async () => {
      const dealt = await create();
      const route = `/v1/games/${dealt.id}`;
      const { outcomes, ...won } = await followHints(course.staff, dealt);
      expect([dealt.status, won.status, outcomes.length]).toEqual(['playing', 'won', 1]);

      const steps = { steps: won.turn };
      const { body: undone } = await course.staff.post(`${route}/undo`, steps).expect(200);
      expect(undone).toEqual({ ...dealt, version: won.version + 1, canRedo: true });
      const { body: redone } = await course.staff.post(`${route}/redo`, steps).expect(200);
      expect(redone).toEqual({ ...won, version: won.version + 2 });
    });

    test('is stored, watched and drawn', async () => {
      const dealt = await create();
      const route = `/v1/games/${dealt.id}`;
      const first = await read(`${route}/scene`);
      await followHints(course.staff, dealt);
      const { id, ...won } = await read(`${route}?scene=true`);

      const other = await startServer(course.database);
      try {
        expect(await read(`/v1/watch/${won.watchId}?scene=true`, other.anonymous)).toEqual(won);
        expect(await read(`/v1/games/${id}/scene?turn=0`, other.staff)).toEqual(first);
      } finally {
        await other.stop();
      }
      expect(won.scene).toMatchObject({
        ground: first.ground,
        player: won.player.row * won.cols + won.player.col,
      });
      const page = (await course.anonymous.get('/')).text;
      const picture = String(await read(`${route}/board?format=svg`));
      for (const { tile } of [...won.scene.ground, ...won.scene.pieces]) {
        expect(page).toContain(`<symbol id="${tile}"`);
        expect(picture).toContain(`<g id="${tile}"`);
      }
      expect(String(await read(`${route}/replay`))).toContain('<animateTransform');
      expect(String(await read(`${route}/board?format=png`))).toContain('PNG');
    });

    test('earns full marks for a win, and none for no move', async () => {
      const id = await course.set({ tasks: [{ id: 'task', points: 10, ...task }] });
      const student = await course.enrol();
      expect((await sit(student, id, [])).score).toBe(0);
      const attempt = await start(student, id);
      expect(attempt.games.map((game) => game.kind)).toEqual([kind]);
      await play(student, attempt, [await winningKeys(course, attempt.games[0].gameId)]);
      expect((await finish(student, attempt)).score).toBe(10);
      expect((await course.gradeOf(id, student)).score).toBe(10);
    });
  });
});
