import { existsSync } from 'node:fs';
import path from 'node:path';
import { folderWith, readZip } from '../../support/archives';
import { gridref } from '../../support/cli';
import { blocksOf, commandsOf } from '../../support/manual';
import { describeWith, findProgram } from '../../support/needs';
import { readRows } from '../hand-ins/support';

const PAGE = 'new-checks.md';
const [RULES] = blocksOf('new-game.md', 'Write the module', 'js');
const [SOLUTION] = blocksOf(PAGE, '1. Write the rules', 'python');
const [MEMBERS] = blocksOf(PAGE, '2. Add the checks', 'js');
const [TRY, MARK] = commandsOf(PAGE, '3. Try it');
const [EXPORT] = commandsOf(PAGE, 'Tests for your students');

describeWith('python3', findProgram('python3'))('the page on checking a new game', () => {
  const cwd = folderWith({
    'keys.js': RULES.replace(/\};\s*$/, () => `${MEMBERS}};`),
    'solution/room.py': SOLUTION,
    'move_driver.py': blocksOf(PAGE, '2. Add the checks', 'python')[0],
    'hand-ins/right/my_room.py': SOLUTION,
    'hand-ins/wrong/room.py': SOLUTION.replace('max(col, 0)', 'col'),
  });

  test('leads from a solution to a marked class', async () => {
    // The sandbox has its own tests, and not every machine can hold one.
    const mark = MARK.map((word) => (word === '--sandbox' ? '--same-user' : word));
    const [tried, marked] = await Promise.all([TRY, mark].map((args) => gridref(args, { cwd })));
    expect(tried).toMatchObject({ status: 0, stdout: expect.stringContaining('10 out of 10'), stderr: '' });
    expect(marked).toMatchObject({ status: 0 });
    expect(readRows(path.join(cwd, 'marks.csv'))).toMatchObject([
      { submission: 'right', score: '10' },
      { submission: 'wrong', score: '0' },
    ]);
    const feedback = await readZip(path.join(cwd, 'returned/feedback.zip'));
    expect(feedback['wrong/feedback.txt']).toMatch(/\| \d (\d) 0 a\n[^]*\1 0 +\1 -1/);
  });

  test('writes tests for the students', async () => {
    expect(await gridref(EXPORT, { cwd })).toMatchObject({ status: 0 });
    expect(existsSync(path.join(cwd, 'keys-tests/run_tests.py'))).toBe(true);
  });
});
