import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { boardsOf, read, SMALL } from '../../games/boxed-in/levels/support';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';

const cwd = scratchDir();
const convert = (...args: string[]) => gridref(['levels', 'convert', ...args], { cwd });
writeFileSync(
  path.join(cwd, 'week.txt'),
  `Broken\n${SMALL.replace('@', ' ')}\n\nFine\n${SMALL}\nSolution: r\n`,
);
writeFileSync(path.join(cwd, 'notes.txt'), 'Nothing to play here.\n');

test('prints JSON with the course digits, and reports broken levels apart from it', async () => {
  const { status, stdout, stderr } = await convert('week.txt', '--to', 'json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout).levels).toEqual([
    {
      index: 2,
      title: 'Fine',
      author: '',
      rows: 3,
      cols: 5,
      layout: '111111532111111',
      xsb: SMALL,
      solutions: ['R'],
    },
  ]);
  expect(stderr).toMatch('week.txt: Level 1, line 2: The level has no person');
});

test('writes to --out', async () => {
  expect(await convert('week.txt', '--to', 'slc', '--out', 'week.slc')).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(boardsOf(read(readFileSync(path.join(cwd, 'week.slc'), 'utf8')))).toEqual([SMALL]);
});

test.each([
  [['missing.txt', '--to', 'sok'], 'Cannot read missing.txt'],
  [['notes.txt', '--to', 'sok'], 'notes.txt: The file holds no Sokoban board'],
  [['week.txt', '--to', 'pdf'], 'sok, slc, json'],
  [['week.txt', '--to', 'sok', '--out', './week.txt'], 'would overwrite'],
])('refuses %j', async (args, message) => {
  expect(await convert(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
