import { COINS, corridorSource, ICE, useGames, winningKeys, writeModule } from '../../support/added-games';
import { finish, gamePath, play, refusal, sit, start, unique, useCourse } from '../../support/course';

/** A deal is already won, unwinnable or two moves long. With `isHuge`, a tally puts the win beyond any search. */
const MIXED = corridorSource(`
  settings: { luck: { default: 3, min: 1, max: 3 }, isHuge: { default: false } },
  deal: ({ luck, isHuge }, random) => ({ ...[{ col: 0, isShut: true }, { col: 2 }, { col: 0 }][random(luck)], isHuge }),
  step(state, key) {
    if (state.isHuge) return { ...state, tally: (state.tally ?? '') + key };
    return key === 'd' && !state.isShut ? { col: state.col + 1 } : null;
  },`);

useGames(ICE, COINS, writeModule(MIXED));
const course = useCourse(async () => ':memory:');
const task = (fields: object) => ({ id: 'task', type: 'play', points: 10, ...fields });
const upload = (fields: object) =>
  course.staff.post('/v1/assignments', { id: unique('lab'), tasks: [task(fields)] });

test.each([
  [{}, 'game', 'is required'],
  [{ game: 'boxed-in' }, 'game', 'use type: solve'],
  [{ game: 'chaser' }, 'game', 'use type: chase'],
  [{ game: 'snake' }, 'game', 'is not loaded; choose from ice, coins, corridor'],
  [{ game: 'ice', settings: { rows: 99 } }, 'settings.rows', 'from 3 to 30'],
  [{ game: 'ice', settings: { rocks: 99 } }, 'settings.rocks', 'half of the rink'],
  [{ game: 'ice', settings: { seed: 1 } }, 'settings.seed', 'dealt in secret'],
  [{ game: 'ice', settings: [] }, 'settings', "a set of the game's settings"],
  [{ game: 'coins', efficiency: 0.5 }, 'efficiency', 'a game with chance has none'],
  [{ game: 'corridor', settings: { isHuge: true }, efficiency: 0.5 }, 'efficiency', 'too large'],
  [{ game: 'corridor', settings: { luck: 2 } }, 'settings', 'already over, or could not be won'],
])('the task %j is refused', async (fields, field, message) => {
  const { body } = await upload(fields).expect(422);
  expect(body.errors).toEqual([{ field: `tasks[0].${field}`, message: expect.stringContaining(message) }]);
});

test('only a deal that is still to be won is given, and par decides the marks', async () => {
  const id = await course.set({ tasks: [task({ game: 'corridor' })] });
  for (let attempts = 0; attempts < 15; attempts++) {
    const attempt = await sit(course.staff, id, ['dd'], { practice: true });
    expect(attempt).toMatchObject({ score: 10, games: [{ kind: 'corridor', par: 2 }] });
  }
});

test('a longer win loses its share, and a change of efficiency regrades it', async () => {
  const id = await course.set({ tasks: [task({ game: 'ice', settings: { rocks: 0 }, efficiency: 0.5 })] });
  const student = await course.enrol();
  const attempt = await start(student, id);
  const [{ gameId, par }] = attempt.games;
  const keys = await winningKeys(course, gameId);
  expect([keys.length, par]).toEqual([2, 2]);
  // On an empty rink, sliding back and forth again wastes two moves.
  await play(student, attempt, [keys[0] + { w: 's', s: 'w', a: 'd', d: 'a' }[keys[0]] + keys]);
  const { score, tasks } = await finish(student, attempt);
  expect(score).toBe(7.5);
  expect(tasks[0].feedback).toContain('Solved in 4 moves; par is 2');
  await course.staff.patch(`/v1/assignments/${id}`, { tasks: [{ id: 'task', efficiency: 1 }] }).expect(200);
  expect((await course.gradeOf(id, student)).score).toBe(5);
});

test('a game too large to search is set with a warning, and never gains efficiency', async () => {
  const { body } = await upload({ game: 'corridor', settings: { isHuge: true } }).expect(201);
  expect(body.warnings[0]).toContain('too large to search');
  const change = course.staff.patch(`/v1/assignments/${body.id}`, {
    tasks: [{ id: 'task', efficiency: 0.5 }],
  });
  expect((await change.expect(422)).body.detail).toContain('efficiency: needs a par');
});

test('a graded game with chance has no undo, and nobody learns its secret', async () => {
  const id = await course.set({ tasks: [task({ game: 'coins' })] });
  const student = await course.enrol();
  const attempt = await start(student, id);
  const route = gamePath(attempt);
  await play(student, attempt, ['w']);
  for (const action of ['undo', 'restart']) await student.post(`${route}/${action}`).expect(403);
  await student.post(`${route}/moves`, { moves: 'z' }).expect(403);

  const { origin } = await course.services.store.games.find(attempt.games[0].gameId);
  const [secret] = /[\da-f]{64}/.exec(origin.deal);
  const views = ['?scene=true', '/board', '/history', '/scene'].map((view) =>
    course.staff.get(route + view).expect(200),
  );
  const seen = [
    ...(await Promise.all(views)).map(({ text }) => text),
    JSON.stringify(await finish(student, attempt)),
  ];
  expect(seen.join()).not.toMatch(new RegExp(`${secret}|seed`));
  expect(attempt.games[0].par).toBeNull();
});

test('YAML leaves the settings alone, and students do not see those that may be a board', async () => {
  const yaml =
    'id: snowy\ntasks:\n- { id: a, type: play, points: 1, game: coins, settings: { snow: [":::", ..., ...] } }';
  await course.staff.post('/v1/assignments', yaml).expect(201);
  const settingsFor = async (api) => (await api.get('/v1/assignments/snowy')).body.tasks[0].settings;
  expect(await settingsFor(course.staff)).toEqual({ fuel: 14, noTracks: false, snow: [':::', '...', '...'] });
  expect(await settingsFor(await course.enrol())).toEqual({ fuel: 14, noTracks: false });
});

test("an open assignment closes the hints of its own game, and no other's", async () => {
  const hintFor = async (api, kind: string) =>
    api.get(`/v1/games/${(await api.post(`/v1/${kind}/games`)).body.id}/hint`);
  await course.set({
    closesAt: new Date(Date.now() + 600_000).toISOString(),
    tasks: [task({ game: 'ice' })],
  });
  expect(await refusal(hintFor(course.anonymous, 'ice'))).toBe('403 solver-closed');
  expect((await hintFor(course.staff, 'ice')).status).toBe(200);
  expect((await hintFor(course.anonymous, 'coins')).status).toBe(200);
});
