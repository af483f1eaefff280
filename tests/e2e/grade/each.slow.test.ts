import path from 'node:path';
import { scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';
import { EXAMPLES, GOOD, markClass, type Setup } from './support';

test('a right client keeps its marks beside one that sends batches of 100,000 keys', async () => {
  const [flooding, done] = ['flooding', 'done'].map((name) => JSON.stringify(path.join(scratchDir(), name)));
  const files = `const { existsSync, writeFileSync } = await import('node:fs');`;
  // Each leaves a file for the other, so that the whole of the right client's attempt falls within the flood.
  // The flood earns its marks only if it lasted that long.
  const flood = `${files}
    await Promise.all(Array.from({ length: 8 }, async () => {
      for (let batch = 0; batch < 500 && !existsSync(${done}); batch++) {
        const { id } = await post('/v1/boxed-in/games', { level: 'starter/1' });
        const body = JSON.stringify({ moves: 'ad'.repeat(50_000) });
        const answer = await fetch(url + '/v1/games/' + id + '/moves', { method: 'POST', headers, body });
        await answer.arrayBuffer();
        if (answer.ok) writeFileSync(${flooding}, '');
      }
    }));
    if (existsSync(${done})) await finish(await play('d'));`;
  const good = `${files}
    while (!existsSync(${flooding})) await new Promise((resolve) => setTimeout(resolve, 20));
    const attempt = await play('d', 'dd');
    for (let look = 0; look < 100; look++) await get('/v1/attempts/' + attempt.id);
    await finish(attempt);
    writeFileSync(${done}, '');`;
  const rows = await markClass({ flood, good }, { flags: ['--jobs', '2', '--timeout', '90'] });
  expect(rows.slice(1)).toEqual(['flood,10,30,10,0,', 'good,30,30,10,20,']);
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
  // The server loads a game's module too, so this one can bring trouble on it: whenever it is asked to deal 13 rows.
  const troubled = (trouble: string): Setup => ({
    flags: ['--game', 'game.cjs', '--jobs', '2', '--timeout', '60'],
    files: {
      'game.cjs': `const loaded = require(${JSON.stringify(path.join(EXAMPLES, 'games/ice.js'))});
        const ice = loaded.default ?? loaded;
        process.on('SIGUSR2', () => { ${trouble} });
        const deal = (settings, random) => {
          if (settings.rows === 13) process.kill(process.ppid, 'SIGUSR2');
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
