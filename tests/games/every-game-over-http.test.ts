import { addedGame, gameDefinition } from '../../src/games';
import { sql } from '../../src/platform/db/database';
import { followHints, useGames, winningKeys } from '../support/added-games';
import { finish, gamePath, play, refusal, sit, start, useCourse } from '../support/course';
import { onEachDatabase } from '../support/databases';
import { openEvents } from '../support/events';
import { getJson, getText } from '../support/play';
import { useServer } from '../support/server';
import { MODULES, SUBJECTS } from './deals';
import { lineFrom, startOf } from './foresight';

/** Two checkpoints and a move more, at the interval that `create` sets. */
const MOVES = 5;

useGames(...MODULES);

onEachDatabase('every game', (newDatabase) => {
  const course = useCourse(newDatabase, { dealsKey: 'every game' });
  /** It knows a game only from the database, as a server does after a restart. */
  const other = useServer(async () => course.database);
  const read = (route: string, api = course.staff) => getJson(api, route);
  const post = async (route: string, body?: object, api = course.staff) =>
    (await api.post(route, body).expect(200)).body;

  describe.each(Object.entries(SUBJECTS))('%s', (_name, { kind, settings, task, isSearched }) => {
    /** A new game, and a line that leaves it unfinished. */
    async function create() {
      const { body: dealt } = await course.staff.post(`/v1/${kind}/games`, settings).expect(201);
      // Some games are over before the usual interval.
      await course.services.db.commit([sql`UPDATE games SET checkpoint_interval = 2 WHERE id = ${dealt.id}`]);
      const line = lineFrom(await startOf(course, dealt.id), MOVES, ({ status }) =>
        Number(status === 'playing'),
      );
      expect(line).toHaveLength(MOVES);
      return { dealt, route: `/v1/games/${dealt.id}`, line, moves: line.map(({ action }) => action).join() };
    }

    test('plays by its rules, once for each request, and tells its events and history', async () => {
      const { dealt, route, line } = await create();
      const events = await openEvents(`${course.url}/v1/watch/${dealt.watchId}/events`);
      expect(await events.nextEvent()).toEqual({ id: 0, game: { ...dealt, id: undefined } });

      const send = (version: number, key: string) =>
        course.staff
          .post(`${route}/moves`, { moves: line[version].action })
          .set({ 'If-Match': `"${version}"`, 'Idempotency-Key': `${dealt.id}-${key}` });
      const answers = [];
      for (const [version, { position, outcome }] of line.entries()) {
        const { body } = await send(version, String(version)).expect(200);
        expect(body).toMatchObject({
          version: version + 1,
          turn: version + 1,
          status: position.status,
          board: position.board(),
          actions: position.actions(),
          outcomes: [outcome],
        });
        const game = { ...body, id: undefined, outcomes: undefined };
        expect(await events.nextEvent()).toEqual({ id: version + 1, game });
        answers.push(body);
      }
      events.close();

      expect((await send(2, '2').expect(200).expect('Idempotent-Replayed', 'true')).body).toEqual(answers[2]);
      expect(await refusal(send(2, 'new'))).toBe('412 stale-version');
      expect((await read(`${route}/history`)).items).toMatchObject(
        line.map(({ action }, index) => ({ version: index + 1, action: 'moves', input: action })),
      );
    });

    test('is undone, redone and restarted exactly, and its moves replay it', async () => {
      const { dealt, route, line } = await create();
      const passed = [dealt];
      for (const { action } of line) passed.push(await post(`${route}/moves`, { moves: action }));
      const moves = await getText(course.staff, `${route}/moves`);

      let version = MOVES;
      const isBackAt = (turn: number, game, canRedo: boolean) =>
        expect({ ...game, outcomes: [] }).toEqual({
          ...passed[turn],
          outcomes: [],
          version: ++version,
          canRedo,
        });
      isBackAt(4, await post(`${route}/undo`), true);
      isBackAt(1, await post(`${route}/undo`, { steps: 3 }), true);
      isBackAt(5, await post(`${route}/redo`, { steps: 4 }), false);
      isBackAt(0, await post(`${route}/restart`), false);
      isBackAt(5, await post(`${route}/moves`, { moves }), false);
    });

    test('is stored, watched and drawn', async () => {
      const { route, line, moves } = await create();
      const first = await read(`${route}/scene`);
      await post(`${route}/moves`, { moves });
      const game = { ...(await read(`${route}?scene=true`)), id: undefined };
      const { position } = line.at(-1);

      expect(await read(`/v1/watch/${game.watchId}?scene=true`, other.anonymous)).toEqual(game);
      expect(await read(`${route}/scene?turn=0`, other.staff)).toEqual(first);
      expect(await getText(other.staff, `${route}/board?turn=3`)).toBe(line[2].position.text(false));
      expect(await getText(course.staff, `${route}/board`)).toBe(position.text(false));
      expect(game.scene).toEqual(gameDefinition(kind).scene(position));
      expect(game.scene).toMatchObject({
        ground: first.ground,
        player: Math.max(-1, game.player.row * game.cols + game.player.col),
      });
      expect(game.labels).toEqual(game.scene.labels);

      const page = (await course.anonymous.get('/')).text;
      const picture = String(await read(`${route}/board?format=svg`));
      for (const { tile } of [...game.scene.ground, ...game.scene.pieces]) {
        expect(page).toContain(`<symbol id="${tile}"`);
        expect(picture).toContain(`<g id="${tile}"`);
      }
      expect(String(await read(`${route}/replay`))).toContain('<animateTransform');
      expect(String(await read(`${route}/board?format=png`))).toContain('PNG');
    });

    if (isSearched) {
      test('is won by its hints, and undone and redone exactly', async () => {
        const { dealt, route } = await create();
        const { outcomes, ...won } = await followHints(course.staff, dealt);
        expect([dealt.status, won.status, outcomes.length]).toEqual(['playing', 'won', 1]);

        const steps = { steps: won.turn };
        expect(await post(`${route}/undo`, steps)).toEqual({
          ...dealt,
          version: won.version + 1,
          canRedo: true,
        });
        expect(await post(`${route}/redo`, steps)).toEqual({ ...won, version: won.version + 2 });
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
    } else {
      test('has no hints', async () => {
        const { route } = await create();
        expect(await refusal(course.staff.get(`${route}/hint`))).toBe('403 forbidden');
      });

      test('earns the marks of how its games stand', async () => {
        // A mark for each point of the mean score, or else 1,000 for a win.
        const fullMarksAt = addedGame(kind).rules.module.score && 1000;
        const id = await course.set({ tasks: [{ id: 'task', points: 1000, ...task, fullMarksAt }] });
        const student = await course.enrol();
        const attempt = await start(student, id);
        const worths = [];
        for (const [index, { gameId }] of attempt.games.entries()) {
          const line = lineFrom(await startOf(course, gameId), 25, worthOf);
          const moves = line.map(({ action }) => action).join();
          const game = await post(`${gamePath(attempt, index)}/moves`, { moves }, student);
          expect(game).toMatchObject({ status: line.at(-1).position.status, canUndo: false });
          expect(game.seat ?? 1).toBe(index + 1);
          worths.push(game.score ?? { won: 1000, draw: 500 }[game.status] ?? 0);
        }
        const marks = worths.reduce((sum, worth) => sum + worth) / worths.length;
        expect((await finish(student, attempt)).score).toBe(marks);
        expect((await course.gradeOf(id, student)).score).toBe(marks);
      });
    }
  });
});

function worthOf({ score, status }) {
  return score ?? ['lost', 'playing', 'draw', 'won'].indexOf(status);
}
