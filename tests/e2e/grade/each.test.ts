import path from 'node:path';
import { describeWith } from '../../support/needs';
import { EXAMPLES, grade, type Setup, writeClass } from './support';

const GOOD = `await finish(await play('d', 'dd'));`;

async function markClass(clients: Record<string, string>, { flags = [], ...setup }: Setup = {}) {
  const each = ['--each', writeClass(clients), '--same-user'];
  const { stdout } = await grade({ ...setup, flags: [...each, ...flags] });
  return stdout.trim().split(/\r?\n/);
}

test('--each gives every submission a server of its own', async () => {
  const partly = `await play('d'); process.exit((await get('/v1/games')).items.length);`;
  expect(await markClass({ good: GOOD, partly, silent: '' })).toEqual([
    'submission,score,maxScore,near,far,note',
    'good,30,30,10,20,',
    'partly,10,30,10,0,The client exited with status 2.',
    expect.stringMatching(/^silent,0,30,0,0,.*no attempt/),
  ]);
});

test("an added game is loaded in each submission's server", async () => {
  const rows = await markClass(
    { looks: `const { games } = await start(); process.exit(games[0].kind === 'ice' ? 7 : 1);` },
    {
      assignment: { tasks: [{ id: 'slide', type: 'play', game: 'ice', points: 5 }] },
      flags: ['--game', path.join(EXAMPLES, 'games/ice.js')],
    },
  );
  expect(rows[1]).toBe('looks,0,5,0,The client exited with status 7.');
});

describeWith('Linux', process.platform === 'linux')('a server costs only its own submission when it', () => {
  // A game module runs in the server, so this one can bring trouble on it: whenever it is asked to deal 13 rows.
  const troubled = (trouble: string): Setup => ({
    flags: ['--game', 'game.cjs', '--jobs', '2', '--timeout', '60'],
    files: {
      'game.cjs': `const loaded = require(${JSON.stringify(path.join(EXAMPLES, 'games/ice.js'))});
        const ice = loaded.default ?? loaded;
        const deal = (settings, random) => {
          if (settings.rows === 13 && require('node:worker_threads').isMainThread) { ${trouble} }
          return ice.deal(settings, random);
        };
        module.exports = { ...ice, deal };`,
    },
  });
  const clients = {
    bad: `await start(); await post('/v1/ice/games', { rows: 13 }).catch(() => {}); hang();`,
    good: GOOD,
  };

  test.each([
    ['is killed', `process.kill(process.pid, 'SIGKILL');`, 'ended unexpectedly (SIGKILL)'],
    ['runs out of memory', 'globalThis.held = Buffer.alloc(1100 * 2 ** 20, 1);', 'ran out of memory'],
  ])('%s', async (_, trouble, cause) => {
    const [, bad, good] = await markClass(clients, troubled(trouble));
    expect(bad).toMatch(/^bad,,,,,/);
    expect(bad).toContain(`Not marked: its private server ${cause}`);
    expect(good).toBe('good,30,30,10,20,');
  });
});
