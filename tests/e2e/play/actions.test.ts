import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { corridorSource, writeModule } from '../../support/added-games';
import { CLI, gridref } from '../../support/cli';
import { describeWith, findProgram } from '../../support/needs';

const play = (members: string, input: string, ...flags: string[]) =>
  gridref(['play', 'corridor', '--game', writeModule(corridorSource(members)), ...flags], { input });

/** Each player takes one step, and that is a draw. */
const FOR_TWO = `players: 2, toMove: ({ col }) => col + 1, opponents: { hopper: () => 'hop' },
  actions: () => ['go', 'hop'], step: ({ col }) => ({ col: col + 1 }), score: ({ col }) => 10 * col,
  status: ({ col }) => (col === 2 ? 'draw' : 'playing')`;

describe('gridref play, for a game with actions of its own', () => {
  test('takes lines of actions, and commands that no action can be', async () => {
    const { status, stdout } = await play(
      `actions: () => ['q', 'undo', 'go "on"', ...Array.from({ length: 40 }, (_, n) => 'wait ' + n)],
       step: ({ col }, action) => ({ col: action.startsWith('wait') ? col : col + 1 })`,
      '\uFEFFq\r\n,undo\n\nundo\n,RESTART\n,actions\n,oops\nz, wait 3 , go "on",q,q\n,undo\n',
    );
    expect(status).toBe(0);
    expect(stdout.match(/^[.P]{3}$/gm)).toEqual(['P..', '.P.', 'P..', '.P.', 'P..', 'P..', '.P.', '..P']);
    expect(stdout).toContain(
      'Actions: q, undo, go "on", wait 0, wait 1, wait 2, wait 3, wait 4, ... (43 in all)\n',
    );
    expect(stdout).toMatch(/wait 39\n",oops" is not one of ,undo .*\n"z" is not a legal action\.\n/);
    expect(stdout).toMatch(/You win, in 3 moves!\n$/);
  });

  test('plays in either seat against a named opponent, and shows its replies, the score and a draw', async () => {
    const { stdout } = await play(FOR_TWO, 'go', '--seat', '2', '--opponent', 'hopper', '--seed', '1');
    expect(stdout).toMatch(/^Corridor, seed 1: you are player 2, against hopper\n/);
    expect(stdout).toContain('.P.\nScore: -10\nMoves: 0\nYour opponent played: hop\nActions: go, hop\n');
    expect(stdout).toMatch(/\.\.P\nScore: -20\nMoves: 1\n\nIt is a draw\.\n$/);
  });

  test('names the opponents when it is asked for another', async () => {
    const { status, stderr } = await play(FOR_TWO, '', '--opponent', 'nobody');
    expect([status, stderr]).toEqual([2, expect.stringContaining('random, hopper')]);
  });
});

describeWith("util-linux's script", process.platform === 'linux' && findProgram('script'))(
  'at a terminal',
  () => {
    test('an arrow key enters a direction at once, and any other action is typed', async () => {
      const file = writeModule(
        corridorSource("actions: ({ col }) => [['d'], ['jump']][col], step: ({ col }) => ({ col: col + 1 })"),
      );
      const command = `"${process.execPath}" "${CLI}" play corridor --game "${file}"`;
      const child = spawn('script', ['-qec', command, '/dev/null']);
      const presses = ['\x1b[C', 'jump\r'];
      let screen = '';
      child.stdout.on('data', (text) => {
        screen += text;
        const prompts = screen.split('> ').length - 1;
        if (presses.length > 0 && prompts + presses.length > 2) child.stdin.write(presses.shift());
      });
      expect((await once(child, 'close'))[0]).toBe(0);
      expect(screen).toContain('You win, in 2 moves!');
    });
  },
);
