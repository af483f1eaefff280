import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { ASSIGNMENT, GOOD, grade, markClass, type Setup } from './support';

const HALF = path.join(__dirname, 'half.js');

/** A game that one `d` wins. Once the client has called `arm`, `trouble` runs for each status, and in each thread that starts. */
function troubled(trouble: string, client: string): Setup {
  const armed = JSON.stringify(path.join(scratchDir(), 'armed'));
  const game = `const [fs, { isMainThread }] = [require('node:fs'), require('node:worker_threads')];
    const half = require(${JSON.stringify(HALF)});
    const meetTrouble = (state) => {
      if (fs.existsSync(${armed})) { ${trouble.replace('ARMED', armed)} }
      return state;
    };
    if (!isMainThread) meetTrouble();
    module.exports = { ...half, deal: () => ({ n: 0, goal: 1 }), status: (state) => half.status(meetTrouble(state)) };`;
  return {
    assignment: { tasks: [{ id: 'half', type: 'play', game: 'half', points: 5 }] },
    files: { 'game.cjs': game },
    flags: ['--game', 'game.cjs'],
    client: `const { writeFileSync } = await import('node:fs'); const arm = () => writeFileSync(${armed}, ''); ${client}`,
  };
}

async function expectNotMarked(setup: Setup, reason: string) {
  expect(await grade(setup)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`Not marked: .*${reason}`)),
  });
}

describe('a client is not marked when', () => {
  test("a fault in the game's module fails its move", () =>
    expectNotMarked(
      troubled(
        `if (isMainThread && state.n === 1) throw new Error('oops');`,
        `await start(); arm(); await play('d');`,
      ),
      'private server failed a request.*oops',
    ));

  test.each([
    ['a fault', `throw new Error('oops')`, 'oops'],
    ['the loss of the process', `process.kill(process.pid, 'SIGKILL')`, 'runs game modules ended'],
  ])('it met %s of a module, even if it then ended its game', (_, trouble, cause) =>
    expectNotMarked(
      troubled(
        `if (isMainThread) { fs.rmSync(ARMED); ${trouble}; }`,
        `await start(); arm(); await play('d'); await finish(await play('d'));`,
      ),
      `private server failed a request.*${cause}`,
    ),
  );

  test('its games cannot be scored', () =>
    expectNotMarked(
      troubled(`if (!isMainThread) throw new Error('oops');`, `await play('d'); arm();`),
      'could not be scored.*changed or gone',
    ));
});

test("the time that scoring takes is no part of a client's grace", async () => {
  const slow = `if (!isMainThread) { fs.rmSync(ARMED); for (const end = Date.now() + 2800; Date.now() < end; ); }`;
  const { stdout } = await grade(
    troubled(
      slow,
      `const attempt = await play('d'); arm(); console.log('got', (await finish(attempt)).score);`,
    ),
  );
  expect(stdout).toMatch(/\| got 5\n\nQuiz: 5 out of 5\n$/);
});

test('in a class, a kill from outside matters only while a game is unfinished, and a missing runtime always', async () => {
  const kill = `process.kill(process.pid, 'SIGKILL');`;
  const replays = path.join(scratchDir(), 'replays');
  const returned = scratchDir();
  const rows = await markClass(
    { early: `await play('d'); ${kill}`, late: `await play('d', 'dd'); ${kill}` },
    { flags: ['--replays', replays, '--return', returned] },
  );
  expect(rows.slice(1)).toEqual([
    expect.stringMatching(/^early,,,,,"Not marked: .* was killed \(SIGKILL\), and not by gridref/),
    expect.stringMatching(/^late,30,30,/),
  ]);
  expect(['early', 'late'].map((name) => existsSync(path.join(replays, name, 'replays.html')))).toEqual([
    false,
    true,
  ]);
  expect(readFileSync(path.join(returned, 'feedback.zip'), 'latin1')).toContain('late/replays.html');

  const [, row] = await markClass({ right: GOOD }, { command: ['no-such-runtime'] });
  expect(row).toMatch(/^right,,+Not marked: Cannot run no-such-runtime/);
});

test('what a client prints cannot undo a mark that its own work decided', async () => {
  const fail = (text: string) => `console.error(${JSON.stringify(text)}); process.exit(127);`;
  const half = `await finish(await play('d'));`;
  const rows = await markClass({
    colour: `await play('d'); ${fail('sh: 1: color: not found')}`,
    library: `${half} await import('no-such-charts');`,
    needy: `await play('d'); await import('no-such-solver');`,
    sandbox: `${half} ${fail('bwrap: no')}`,
    starter: `${half} ${fail('prlimit: node: no')}`,
    twice: `await start(); ${fail('could not find `Cargo.toml`')}`,
  });
  expect(rows.slice(1)).toEqual([
    expect.stringMatching(/^colour,10,/),
    expect.stringMatching(/^library,10,/),
    expect.stringMatching(/^needy,,.*no-such-solver/),
    expect.stringMatching(/^sandbox,10,/),
    expect.stringMatching(/^starter,10,/),
    'twice,0,30,0,0,The client exited with status 127.',
  ]);
});

describeWith('/proc', process.platform === 'linux')(
  "when the attempt's time runs out with its server held up",
  () => {
    // To a client, a server that is stopped is like one that waits for a core.
    const held = (after: string): Setup => ({
      assignment: { timeLimitSeconds: 3 },
      client: `const { readFileSync } = await import('node:fs');
      const children = readFileSync('/proc/' + process.ppid + '/task/' + process.ppid + '/children', 'utf8');
      const server = children.trim().split(' ').map(Number).find((pid) => pid !== process.pid);
      const attempt = await play('d');
      process.kill(server, 'SIGSTOP');
      await new Promise((resolve) => setTimeout(resolve, 3000));
      process.kill(server, 'SIGCONT');
      ${after}`,
    });

    test('a client with more to do is not marked, and one that hangs gets its mark', async () => {
      const [, { stdout }] = await Promise.all([
        expectNotMarked(
          held(`await post('/v1/games/' + attempt.games[1].gameId + '/moves', { moves: 'dd' });`),
          'a busy machine kept the client waiting',
        ),
        grade(held('hang();')),
      ]);
      expect(stdout).toMatch(/scored as it stood after its 3 s\.\n\nQuiz: 10 out of 30\n$/);
    });
  },
);

describeWithSandbox('in a sandbox', () => {
  describeWith('javac', findProgram('javac'))('a Java client', () => {
    test('is not stopped for garbage that it could have collected', async () => {
      const source = `class Search { public static void main(String[] a) {
        var held = new byte[4000][];
        for (int i = 0; i < 100000; i++) held[i % held.length] = new byte[20000];
        System.out.println("searched");
      } }`;
      const { stdout } = await grade({
        files: { 'Search.java': source },
        command: ['java', 'Search.java'],
        flags: ['--sandbox', '--sandbox-memory', '400'],
      });
      expect(stdout).toContain('| searched');
    });
  });

  test('a client has a run for each game, and sees no replays', async () => {
    const tasks = ASSIGNMENT.tasks.map((task) => ({ ...task, secondsPerGame: 1 }));
    const { stdout, cwd } = await grade({
      assignment: { tasks },
      command: ['ls'],
      flags: ['--sandbox', '--replays', 'replays'],
    });
    expect(stdout).toContain('In 2 of 2 runs');
    expect(stdout).toContain('| client.mjs\n\n');
    expect(JSON.parse(readFileSync(path.join(cwd, 'replays/far-1.json'), 'utf8')).moves).toBe('');
  });
});
