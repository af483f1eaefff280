import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Meter } from '../../../src/platform/process/meter';
import { readProcess } from '../../../src/platform/process/process-list';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox } from '../../support/needs';
import { grade, JSON_FORMAT, markClass, readAttempt } from './support';

const SAY_SO = path.join(ROOT, 'tests/games/added/fixtures/say-so.js');
const DUEL = { id: 'duel', type: 'play', points: 10, game: 'say-so', opponent: 'idle', games: 2 };

/** It gains 5 in seat 1 and 10 in seat 2, and opens a corner of a minefield. */
const CLIENT = `
  const attempt = await start();
  for (const { gameId } of attempt.games) {
    const { seat } = await get('/v1/games/' + gameId);
    await post('/v1/games/' + gameId + '/moves', { moves: ['open 0 0', 'gain,win', 'gain,gain'][seat ?? 0] });
  }
  await finish(attempt);`;

describeWithSandbox('in a sandbox', () => {
  test('a class is marked on a hidden game, and by the mean of games that each have a run', async () => {
    const replays = path.join(scratchDir(), 'replays');
    const mines = { id: 'mines', type: 'play', points: 5, game: 'minesweeper', fullMarksAt: 1 };
    const rows = await markClass(
      { ada: CLIENT },
      {
        assignment: { tasks: [{ ...DUEL, zeroAt: 5, fullMarksAt: 9, secondsPerGame: 5 }, mines] },
        flags: [
          '--game',
          SAY_SO,
          '--game',
          path.join(ROOT, 'examples/games/minesweeper.js'),
          '--sandbox',
          '--replays',
          replays,
        ],
      },
    );
    expect(rows[1]).toBe('ada,11.25,15,6.25,5,');
    const saved = (name: string) =>
      JSON.parse(readFileSync(path.join(replays, 'ada', `${name}.json`), 'utf8'));
    expect(saved('duel-2')).toMatchObject({ moves: 'gain,gain', score: 10, seat: 2, opponent: 'idle' });
    expect(saved('mines-1')).toMatchObject({ moves: 'open 0 0', par: null });
    expect(existsSync(path.join(replays, 'ada', 'mines-1.svg'))).toBe(true);
  });
});

describeWith('/proc', process.platform === 'linux')("a module's process", () => {
  test("counts as its server's time, and not as the client's sleep", async () => {
    const server = spawn('sh', ['-c', 'while :; do :; done & wait'], { detached: true });
    const meter = new Meter(() => [], server.pid);
    await new Promise((resolve) => (meter.onSample = ({ ownMs }) => ownMs > 300 && resolve(ownMs)));
    meter.stop();
    process.kill(-server.pid, 'SIGKILL');
    expect(meter.usage.cpuMs).toBe(0);
    expect(meter.usage.serverMs).toBeGreaterThan(200);
  });

  test('is not charged to the client, and ends with the private server', async () => {
    const pids = path.join(scratchDir(), 'pids');
    const game = `const game = require(${JSON.stringify(SAY_SO)});
      function think(state) {
        if (state.lead === 0) return 'pass';
        require('node:fs').writeFileSync(${JSON.stringify(pids)}, String(process.pid));
        // Nothing but a kill ends the process from now on.
        process.removeAllListeners('disconnect');
        setInterval(() => {}, 1000);
        for (const until = Date.now() + 300; Date.now() < until; );
        return 'pass';
      }
      module.exports = { ...game, opponents: { think } };`;
    const { stdout } = await grade({
      assignment: { tasks: [{ ...DUEL, opponent: 'think', games: 1, secondsPerGame: 1 }] },
      files: { 'game.cjs': game },
      flags: ['--game', 'game.cjs', ...JSON_FORMAT],
      client: `for (let turn = 0; turn < 5; turn++) await play('gain'); await finish(await play('win'));`,
    });
    expect(readAttempt(stdout).score).toBe(10);
    expect(readProcess(Number(readFileSync(pids, 'utf8')))?.isAlive).toBeFalsy();
  });
});
