import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describeWith } from '../../support/needs';
import { ASSIGNMENT, grade, JSON_FORMAT, readAttempt } from './support';

const CORRIDORS = ['#@$.#', '#@ $.#', '#@  $.#'].map((row) => [
  row.replace(/./g, '#'),
  row,
  row.replace(/./g, '#'),
]);

// It plays whatever its attempt lists, but never finds its way through the second corridor.
const CLIENT = `
  const { appendFileSync } = await import('node:fs');
  const attempt = await start();
  const [{ items: attempts }, { tasks }] = [await get('/v1/attempts'), await get('/v1/assignments/quiz')];
  appendFileSync('seen', JSON.stringify([attempt.games.map(({ task, level }) => level ?? task), attempts.length, tasks.length, token]) + '\\n');
  for (const { gameId, level } of attempt.games) {
    if (level === 2) for (const held = Buffer.alloc(2 ** 27, 1); held.length > 0; );
    await post('/v1/games/' + gameId + '/moves', { moves: 'd'.repeat(level ?? 1) });
  }
  await finish(attempt);`;

describeWith('/proc', process.platform === 'linux')('with secondsPerGame and --replays', () => {
  let run: Awaited<ReturnType<typeof grade>>;
  const read = (name: string) => readFileSync(path.join(run.cwd, name), 'utf8');

  beforeAll(async () => {
    run = await grade({
      client: CLIENT,
      assignment: {
        tasks: [
          { id: 'rooms', type: 'solve', points: 30, levels: 'rooms', secondsPerGame: 1 },
          ASSIGNMENT.tasks[0],
        ],
      },
      files: { 'rooms.xsb': CORRIDORS.map((rows) => rows.join('\n')).join('\n\n') },
      flags: [...JSON_FORMAT, '--levels', 'rooms.xsb', '--replays', 'kept/replays'],
    });
  });

  test('a hard room costs only that room', () => {
    expect(readAttempt(run.stdout)).toMatchObject({ score: 30, tasks: [{ score: 20 }, { score: 10 }] });
    expect(run.stderr).toBe('In 1 of 4 runs: The client was stopped at the limit of 1 s of CPU time.\n');
  });

  test('each run has a server and a token of its own, and sees only its own game', () => {
    const seen = read('seen')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(seen.map((run) => run.slice(0, 3))).toEqual(
      [['near'], [1], [2], [3]].map((games) => [games, 1, 1]),
    );
    expect(new Set(seen.map((run) => run[3])).size).toBe(4);
  });

  test("the report gives each game's CPU time and peak memory", () => {
    const { games, tasks } = readAttempt(run.stdout);
    const [easy, hard, , shared] = games;
    expect(hard.cpuSeconds).toBeGreaterThanOrEqual(1);
    expect(easy.cpuSeconds).toBeLessThan(hard.cpuSeconds);
    expect(hard.peakMegabytes).toBeGreaterThan(128);
    expect(easy.peakMegabytes).toBeGreaterThan(10);
    expect(easy.peakMegabytes).toBeLessThan(128);
    expect(shared).not.toHaveProperty('cpuSeconds');
    expect(tasks[0].feedback).toContain(
      `Level 2: ${hard.cpuSeconds.toFixed(2)} s of CPU time, peak memory ${hard.peakMegabytes} MB. The client was stopped`,
    );
  });

  test("each game's moves and replay are saved", () => {
    const games = ['near-1', 'rooms-1', 'rooms-2', 'rooms-3'].flatMap((name) => [
      `${name}.json`,
      `${name}.svg`,
    ]);
    expect(readdirSync(path.join(run.cwd, 'kept/replays')).sort()).toEqual([...games, 'replays.html'].sort());
    expect(JSON.parse(read('kept/replays/rooms-3.json'))).toMatchObject({
      level: 3,
      status: 'won',
      turn: 3,
      moves: 'ddd',
    });
    expect(JSON.parse(read('kept/replays/rooms-2.json'))).toMatchObject({ status: 'playing', moves: '' });
    expect(read('kept/replays/rooms-3.svg')).toContain('<animateTransform');
    const page = read('kept/replays/replays.html');
    expect(page).toContain('rooms, level 2: unfinished after 0 turns');
    expect(page).toContain(Buffer.from(read('kept/replays/rooms-3.svg')).toString('base64'));
  });
});
