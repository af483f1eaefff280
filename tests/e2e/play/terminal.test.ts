import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Direction } from '../../../src/engine/keys';
import { dealChaser } from '../../../src/games/chaser/rules/deal';
import { CLI, gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';

const play = (args: string, input = '', cwd?: string) =>
  gridref(['play', ...args.split(' ')], { input, cwd });

describe('gridref play boxed-in', () => {
  test('takes lines of keys in either case, with undo and restart, and ends at the win', async () => {
    const { status, stdout } = await play(
      'boxed-in --layout 05302 --rows 1 --cols 5',
      'a\r\nr\nD z\n?\ndda\n',
    );
    const boards = stdout.split('\n').filter((line) => line.includes('X'));
    expect(status).toBe(0);
    expect(boards).toEqual([' XO *', 'X O *', ' XO *', '  XO*', ' XO *', '  XO*', '   X@']);
    expect(stdout).toContain('"?" is not a key.');
    expect(stdout).toMatch(/You win!.*\nYour moves: d1d1\n$/);
  });

  test('plays a level of a file, until the input ends', async () => {
    const dir = scratchDir();
    writeFileSync(
      path.join(dir, 'two.xsb'),
      '#####\n#@$.#\n#####\n\n######\n#.$ @#\n######\nTitle: Leftwards\n',
    );
    const { status, stdout } = await play('boxed-in two.xsb --level 2', 'a', dir);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Boxed In: Leftwards\n[^]*#\*OX #[^]*You quit/);
  });

  test.each([
    ['--level 999', 'the last level is'],
    ['--layout 532', '--rows and --cols together'],
  ])('refuses %s', async (args, message) => {
    expect(await play(`boxed-in ${args}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('gridref play chaser', () => {
  test("deals a seed's game, and ends when the energy does", async () => {
    const start = dealChaser({ rows: 8, targets: 1, energy: 2 }, { seed: 0 });
    const end = start.step(Direction.Left).position.step(Direction.Left).position;
    const { stdout } = await play('chaser --rows 8 --targets 1 --energy 2 --seed 0', 'a\nz\na\na\nd\n');
    expect(stdout.split(start.text())).toHaveLength(3);
    expect(stdout.endsWith(`${end.text()}\nYou lose: you are out of energy.\n`)).toBe(true);
  });
});

describeWith("util-linux's script", process.platform === 'linux' && findProgram('script'))(
  'at a terminal',
  () => {
    test('an arrow key moves at once, with no Enter', async () => {
      const child = spawn('script', ['-qec', `"${process.execPath}" "${CLI}" play boxed-in`, '/dev/null']);
      let screen = '';
      child.stdout.on('data', (text) => (screen += text));
      const presses = setInterval(() => screen.includes('Q quit') && child.stdin.write('\x1b[C'), 100);
      child.stdin.on('error', () => undefined);
      const [status] = await once(child, 'close');
      clearInterval(presses);
      expect(status).toBe(0);
      expect(screen).toContain('Your moves: d1');
    });
  },
);
