import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { withDefaults } from '../../../src/course/assignments/schema';
import { playTask } from '../../../src/games/added/task';
import { corridorSource, useGames, writeModule } from '../../support/added-games';
import { finish, gamePath, play, refusal, sit, start, unique, useCourse } from '../../support/course';
import { scratchDir } from '../../support/files';

const SAY_SO = path.join(__dirname, 'fixtures/say-so.js');
const UNSCORED = `const game = require(${JSON.stringify(SAY_SO)});
  module.exports = { ...game, kind: 'unscored', score: undefined };`;
/** A third of the deals are over, a third have no way out, and the rest take one move or two. */
const uneven = (kind: string, members = '') =>
  corridorSource(`kind: '${kind}',
    deal: (_, random) => [{ col: 2 }, { col: 0, isShut: true }, { col: random(2) }][random(3)],
    step: (state, key) => (key === 'd' && !state.isShut ? { col: state.col + 1 } : null),
    figures: ({ isShut = false }) => ({ isShut }),
    score: ({ col }) => col,
    ${members}`);
const FRAIL = corridorSource(`kind: 'frail', search: false,
  settings: { server: { default: 0, min: 0, max: 2 ** 32 }, fault: { default: '' }, trap: { default: '' } },
  checkSettings({ server, fault }) {
    if (server === process.pid || fault === 'checkSettings') throw new Error('oops');
  },
  deal({ fault, trap }) {
    if (require('node:fs').existsSync(trap)) throw new Error('oops');
    return { col: 0, fault };
  },
  step({ col, fault }) {
    while (fault === 'loop');
    if (fault === 'step') throw new Error('oops');
    return { col: col + 1, fault };
  },`);

useGames(
  SAY_SO,
  ...[
    UNSCORED,
    FRAIL,
    uneven('2048'),
    uneven('hidden', 'hidesState: true'),
    uneven('unsearched', 'search: false'),
  ].map((source) => writeModule(source)),
);
const course = useCourse(async () => ':memory:');
const task = (fields: object) => ({ id: 'task', type: 'play', points: 10, ...fields });
const upload = (...tasks: object[]) => course.staff.post('/v1/assignments', { id: unique('lab'), tasks });
const set = (fields: object) => course.set({ tasks: [task(fields)] });
const change = (id: string, fields: object) =>
  course.staff.patch(`/v1/assignments/${id}`, { tasks: [{ id: 'task', ...fields }] });
const gamesOf = (api, attempt) =>
  Promise.all(attempt.games.map(async (_, index) => (await api.get(gamePath(attempt, index))).body));

test.each([
  [{ game: 'say-so', games: 101 }, 'games', 'from 1 to 100'],
  [{ game: 'say-so', opponent: 'nobody' }, 'opponent', 'one of random, idle, quitter'],
  [{ game: '2048', opponent: 'random' }, 'opponent', 'has one player'],
  [{ game: 'say-so', opponent: 'quitter', games: 2 }, 'settings', 'was already over'],
  [{ game: 'say-so', zeroAt: 1 }, 'zeroAt', 'goes only with fullMarksAt'],
  [{ game: 'say-so', fullMarksAt: 0 }, 'fullMarksAt', 'above zeroAt, which is 0'],
  [{ game: 'say-so', fullMarksAt: 5, par: 3, efficiency: 0.5 }, 'efficiency', 'not go with fullMarksAt'],
  [{ game: 'unscored', fullMarksAt: 8 }, 'fullMarksAt', 'at most 1'],
  [{ game: 'say-so', efficiency: 0.5 }, 'efficiency', 'depends on the opponent'],
  [{ game: 'unsearched', efficiency: 0.5 }, 'efficiency', 'turns the search off'],
  [{ game: 'hidden', efficiency: 0.5 }, 'efficiency', 'what is hidden'],
  [{ game: 'hidden', par: 2 }, 'par', 'hides its state'],
  [{ game: 'frail', settings: { fault: 'checkSettings' } }, 'game', 'checkSettings: oops'],
  [{ game: 'frail', settings: { fault: 'step' } }, 'game', 'step: oops'],
  [{ game: 'frail', settings: { fault: 'loop' } }, 'game', 'step: it took more than a second'],
])('the task %j is refused', async (fields, field, message) => {
  const { body } = await upload(task(fields)).expect(422);
  expect(body.errors).toEqual([{ field: `tasks[0].${field}`, message: expect.stringContaining(message) }]);
});

test('an upload runs no module in the server, and tries identical tasks once', async () => {
  const same = task({ game: 'frail', settings: { server: process.pid } });
  const run = jest.spyOn(course.services.workers.modules.deals, 'run');
  const jobsFor = async (count: number) => {
    run.mockClear();
    const ids = Array.from({ length: count }, (_, index) => `t${index}`);
    const { body } = await upload(...ids.map((id) => ({ ...same, id }))).expect(201);
    expect(body.tasks.map(({ id, baseline }) => [id, baseline.score])).toEqual(ids.map((id) => [id, 10]));
    return run.mock.calls.map(([, name]) => name).filter((name) => name !== 'deal');
  };
  expect(await jobsFor(50)).toEqual(await jobsFor(1));
  run.mockRestore();
});

test('a fault in dealing uses up no attempt', async () => {
  const trap = path.join(scratchDir(), 'trap');
  const id = await set({ game: 'frail', settings: { trap } });
  const student = await course.enrol();
  writeFileSync(trap, '');
  const { body } = await student.post(`/v1/assignments/${id}/attempts`).expect(500);
  expect(body.detail).toContain('deal: oops');
  rmSync(trap);
  expect((await start(student, id)).number).toBe(1);
});

test('seats alternate, each game has an equal share, and a draw earns half', async () => {
  const id = await set({ game: 'unscored', opponent: 'idle', games: 5 });
  const student = await course.enrol();
  const attempt = await start(student, id);
  const seats = (await gamesOf(student, attempt)).map(({ seat, opponent }) => `${seat} ${opponent}`);
  expect(seats).toEqual(['1 idle', '2 idle', '1 idle', '2 idle', '1 idle']);
  await play(student, attempt, ['win', 'pass,win', 'draw', 'resign']);
  const { score, tasks } = await finish(student, attempt);
  expect(score).toBe(5);
  expect(tasks[0].feedback.split('\n').slice(0, 10)).toEqual([
    '5 games against idle: 2 won, 1 drawn, 1 lost, 1 not played.',
    'Marks: 10 × (2 won + 0.5 × 1 drawn) ÷ 5 = 5 of 10.',
    '',
    'Game 1, seat 1: won after 1 move.',
    'Game 2, seat 2: won after 2 moves.',
    'Game 3, seat 1: drawn after 1 move.',
    'Game 4, seat 2: lost after 1 move.',
    'Game 5, seat 1: not played.',
    '',
    'Final board of game 4:',
  ]);

  await change(id, { zeroAt: 0.2, fullMarksAt: 0.6 }).expect(200);
  expect((await course.gradeOf(id, student)).score).toBe(7.5);
});

test('the mean is of the scores as they stand, from either seat, and a change regrades it', async () => {
  const id = await set({ game: 'say-so', opponent: 'idle', games: 3, fullMarksAt: 10 });
  const student = await course.enrol();
  const attempt = await sit(student, id, [
    'gain,resign',
    'gain,gain',
    'spill,spill,spill,spill,spill,spill,win',
  ]);
  expect(attempt.tasks[0].feedback).toContain('Game 2, seat 2: unfinished after 2 moves, score 10.');
  const markedBy = async (fields: object) => {
    await change(id, fields).expect(200);
    const { tasks } = (await student.get(`/v1/attempts/${attempt.id}`)).body;
    expect((await course.gradeOf(id, student)).score).toBe(tasks[0].score);
    return tasks[0].feedback.split('\n').slice(1, 3).join(' ');
  };
  const mean = 'The mean score is -1.';
  expect(await markedBy({ zeroAt: 0 })).toBe(`${mean} Marks: marks begin above a mean of 0, so 0 of 10.`);
  expect(await markedBy({ zeroAt: -5 })).toBe(`${mean} Marks: 10 × (-1 + 5) ÷ (10 + 5) = 2.67 of 10.`);
  expect(await markedBy({ fullMarksAt: -2 })).toBe(`${mean} Marks: a mean of -2 is enough, so 10 of 10.`);
  expect((await change(id, { zeroAt: -2 }).expect(422)).body.detail).toContain('must be above zeroAt');
  expect((await student.get(`/v1/assignments/${id}`)).body.tasks[0].summary).toBe(
    'Play 3 games of Say So against idle, dealt for each attempt. You have seats 1 and 2 in turn. ' +
      'The marks go by your mean score, with each game as it stands when the attempt ends. ' +
      'They rise evenly from none at a mean of -5 to all at -2.',
  );
});

test.each([
  [{ game: '2048' }, [false], [1, 2]],
  [{ game: '2048', maxKeys: 1 }, [false], [1]],
  [{ game: '2048', fullMarksAt: 2 }, [false, true], [null]],
  [{ game: 'hidden' }, [false, true], [null]],
  [{ game: 'unsearched' }, [false, true], [null]],
])('%j deals no game that is over, with isShut in %j and par in %j', async (fields, shut, pars) => {
  const attempt = await start(course.staff, await set({ ...fields, games: 30 }), { practice: true });
  const games = await gamesOf(course.staff, attempt);
  expect(new Set(games.map(({ status }) => status))).toEqual(new Set(['playing']));
  expect(new Set(games.map(({ details }) => details.isShut))).toEqual(new Set(shut));
  expect(new Set(attempt.games.map(({ par }) => par))).toEqual(new Set(pars));
});

test("the teacher's par marks each win, and maxKeys limits each game", async () => {
  const id = await set({ game: 'unscored', opponent: 'idle', games: 2, par: 1, efficiency: 0.5, maxKeys: 3 });
  const attempt = await start(course.staff, id, { practice: true });
  const tooMany = course.staff.post(`${gamePath(attempt)}/moves`, { moves: 'pass,pass,pass,win' });
  expect(await refusal(tooMany)).toMatch(/out-of-keys/);
  await play(course.staff, attempt, ['pass,pass,win', 'win']);
  const [{ feedback }] = (await finish(course.staff, attempt)).tasks;
  expect(feedback).toContain('Marks: 10 × 1.6667 for the wins ÷ 2 = 8.33 of 10.');
  expect(feedback).toContain('won after 3 moves; par is 1. It counts as 1 − 0.5 + 0.5 × 1 ÷ 3.');
});

test('an upload says what random play and doing nothing earn, the same every time', async () => {
  const yaml = `id: tried
tasks:
  - { id: free, type: play, points: 10, game: 2048, games: 4, maxKeys: 9, zeroAt: -2, fullMarksAt: 2 }
  - { id: coin, type: play, points: 10, game: unscored, opponent: idle }
  - { id: fair, type: play, points: 10, game: unscored, opponent: idle, games: 100, zeroAt: 0.7, fullMarksAt: 1 }
  - { id: short, type: play, points: 10, game: 2048, par: 1, efficiency: 1 }`;
  const preview = async () => (await course.staff.post('/v1/assignments?dryRun=true', yaml).expect(200)).body;
  const { tasks, warnings } = await preview();
  expect((await preview()).tasks).toEqual(tasks);
  const [free, coin, fair] = tasks.map(({ baseline }) => baseline);
  const near = (value: number) => expect.closeTo(value, 0);
  // A quarter of the deals start with a score of 1, and half can be walked to a score of 2.
  expect(free).toMatchObject({ score: near(7.5), idle: { score: near(5.6), winRate: 0 } });
  expect(coin).toMatchObject({ games: 200, score: near(5), low: 0, high: 10, luck: 10, idle: { score: 0 } });
  // A mean of 100 games has a standard deviation of 0.041, and 9 attempts in 10 lie within 3.29 of those.
  expect(fair).toMatchObject({ score: 0, high: 0, luck: near(4.5), mean: expect.closeTo(0.5, 1) });
  expect(warnings.filter((text) => !text.includes('closesAt'))).toEqual(
    [
      '"free": doing nothing earns',
      '"free": random play earns',
      '"free": luck is worth',
      '"coin": random play earns',
      '"coin": luck is worth',
      '"short": random play earns',
      '"short": luck is worth',
      '"short": par is 1, but some deals take 2 moves',
    ].map((text) => expect.stringContaining(text)),
  );
});

test('the feedback on 100 games is short, and its sum adds up as printed', () => {
  const long = task({ games: 100, hasScore: true, efficiency: 0, zeroAt: 0, fullMarksAt: 0.7, points: 1000 });
  const games = Array.from({ length: 100 }, (_, index) => ({
    status: 'lost',
    turn: 9,
    par: null,
    score: (99 - index) / 150,
  }));
  const lines = playTask.feedback(long, games, 471.43).split('\n');
  expect(playTask.score(long, playTask.result(games))).toBeCloseTo(471.43);
  expect(lines.slice(0, 5)).toEqual([
    '100 games: 100 lost.',
    'The mean score is 0.33.',
    'Marks: 1000 × 0.33 ÷ 0.7 = 471.43 of 1000.',
    '',
    'The 10 games that counted for least:',
  ]);
  expect(lines.slice(5).map((line) => parseInt(line.slice(5)))).toEqual([
    91, 92, 93, 94, 95, 96, 97, 98, 99, 100,
  ]);
});

test('a task and a result that were stored before there were these fields read as they did', () => {
  const stored = {
    game: 'ice',
    settings: {},
    efficiency: 0.5,
    title: 'Ice',
    hasChance: false,
    isSearchable: true,
  };
  const [old] = withDefaults({ id: 'lab', tasks: [task(stored)] }).tasks;
  expect(playTask.countGames(old)).toBe(1);
  expect(playTask.score(old, { games: 1, wins: 1, economy: 0.5 })).toBe(7.5);
  expect(playTask.feedback(old, [{ status: 'won', turn: 4, par: 2, board: '@' }], 7.5)).toBe(
    'Solved in 4 moves; par is 2, which is 2 fewer.\nMarks: 10 × (1 − 0.5 + 0.5 × 2 ÷ 4) = 7.5 of 10.\n\nFinal board:\n@',
  );
  expect(playTask.summary(old)).toBe(
    'Win one game of Ice, dealt for each attempt. Only a win earns marks. ' +
      '50% of the marks depend on the number of moves: full marks need the fewest possible.',
  );
});
