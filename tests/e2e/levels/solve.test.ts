import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';

const file = path.join(scratchDir(), 'three.sok');
const LEVELS = [
  'Corridor\n######\n#@$ .#\n######',
  'Nobody\n#####\n# $.#\n#####',
  'Cornered\n#####\n#$@.#\n#####',
];
writeFileSync(file, LEVELS.join('\n\n'));

test('solve prints a table and a summary, and reports rejected levels', async () => {
  const { status, stdout, stderr } = await gridref(['solve', file, '--optimize', 'moves']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/1 +Corridor +solved, optimal +2 +2 +\d+\n +3 +Cornered +unsolvable +\d+\n/);
  expect(stdout).toMatch(/Solved 1 of 2 in [\d.]+ s\. Unsolvable: 1\. Rejected: 1\.\n$/);
  expect(stderr).toMatch(/^Level 2, line \d+: The level has no person/);
});

test('a single level comes with its solution', async () => {
  const { stdout } = await gridref(['solve', file, '--level', '1']);
  expect(stdout).toContain('lurd: RR\nkeys: dd\n');
});

test('JSON has every solution', async () => {
  const { stdout } = await gridref(['solve', file, '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    levels: [
      { index: 1, title: 'Corridor', status: 'solved', lurd: 'RR' },
      { index: 3, status: 'unsolvable', lurd: null },
    ],
    rejected: [{ index: 2 }],
  });
});

test.each([
  [['--level', '2'], 'has no person'],
  [['--level', '4'], 'There is no level 4; the last is 3.'],
  [['--time-limit', '0'], 'seconds above 0'],
  [['--optimize', 'speed'], 'any, moves, pushes'],
])('%j is refused', async (flags, message) => {
  expect(await gridref(['solve', file, ...flags])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
