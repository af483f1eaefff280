import path from 'node:path';
import { describeWith } from '../../support/needs';
import { EXAMPLES, grade, type Setup, writeClass } from './support';

const chase = { type: 'chase', points: 1, games: 2 };
const assignment = {
  tasks: [
    { id: 'one', ...chase },
    { id: 'two', ...chase },
    {
      id: 'room',
      type: 'solve',
      points: 1,
      generate: { rows: 7, cols: 7, boxes: 2, minMoves: 8, maxMoves: 30 },
    },
    { id: 'some', type: 'solve', points: 1, levels: 'starter', pick: 3 },
    { id: 'slide', type: 'play', points: 1, game: 'ice' },
  ],
};
const ICE = ['--game', path.join(EXAMPLES, 'games/ice.js')];

/** Gives `seen`: every board as dealt, and again after a few moves in which the targets have their chance. */
const LOOK = `
  const seen = [];
  for (const { gameId } of (await start()).games) {
    const game = await get('/v1/games/' + gameId);
    const moved = await post('/v1/games/' + gameId + '/moves', { moves: 'wasd' });
    seen.push([...game.board, ...moved.board].join(''));
  }
  const print = (await import('node:crypto')).createHash('md5').update(seen.join()).digest('hex');`;

async function deals(flags: string[], setup: Setup = {}) {
  const client = `${LOOK} console.log('saw', print, new Set(seen).size === seen.length);`;
  const { stdout } = await grade({ ...setup, assignment, client, flags: [...ICE, ...flags] });
  expect(stdout).toMatch(/saw \w+ true/);
  return /saw (\w+)/.exec(stdout)?.[1];
}

test('a seed, however it is given, fixes every deal and its chance', async () => {
  const first = await deals(['--seed', 'café 1']);
  expect(await deals(['--seed-file', 'seed'], { files: { seed: '\uFEFFcafe\u0301 1\r\n' } })).toBe(first);
  expect(await deals(['--seed', 'café 2'])).not.toBe(first);
});

test('without a seed, every run has new deals', async () => {
  expect(await deals([])).not.toBe(await deals([]));
});

test('--each gives everyone the same deals, and tells staff the seed that repeats them', async () => {
  const client = `${LOOK} process.exit(parseInt(print.slice(0, 2), 16) % 100 + 1);`;
  const each = ['--each', writeClass({ a: client, b: client, c: client }), '--same-user'];
  const { stdout, stderr } = await grade({ assignment, flags: [...ICE, ...each] });
  const seed = /deals of the seed (\S+)/.exec(stderr)?.[1] ?? '';
  expect(stdout).not.toContain(seed);

  const status = (parseInt((await deals(['--seed', seed]))?.slice(0, 2) ?? '', 16) % 100) + 1;
  expect(stdout.match(/status \d+/g)).toEqual(Array(3).fill(`status ${status}`));
});

test('a seed fixes the deals of a game that the search wins only half the time', async () => {
  const tasks = Array.from({ length: 2 }, (_, id) => ({
    id: `t${id}`,
    type: 'play',
    game: 'half',
    points: 1,
  }));
  const client = `for (const { gameId } of (await start()).games) console.log(JSON.stringify((await get('/v1/games/' + gameId)).details));`;
  const flags = ['--game', path.join(__dirname, 'half.js'), '--seed', 'one'];
  const [first, second] = await Promise.all(
    [1, 2].map(() => grade({ assignment: { tasks }, client, flags })),
  );
  expect(first.stdout.match(/goal/g)).toHaveLength(2);
  expect(second.stdout).toBe(first.stdout);
});

test('an empty seed is refused', async () => {
  expect(await grade({ flags: ['--seed', ' '] })).toMatchObject({ status: 2, stdout: '' });
});

describeWith('/proc', process.platform === 'linux')('the client', () => {
  test("finds the seed neither in its environment, in gridref's command line, nor in an answer", async () => {
    const client = `
      const { readFileSync } = await import('node:fs');
      const attempt = await finish(await start());
      const game = await get('/v1/games/' + attempt.games[0].gameId);
      const parent = readFileSync('/proc/' + process.ppid + '/cmdline', 'utf8');
      const all = JSON.stringify([process.env, parent, attempt, game, await get('/v1/assignments/quiz')]);
      console.log('found', parent.includes('grade'), all.includes('open sesame'));`;
    const { stdout } = await grade({ assignment, client, flags: [...ICE, '--seed', 'open sesame'] });
    expect(stdout).toContain('found true false');
  });
});
