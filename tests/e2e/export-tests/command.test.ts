import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { corridorWith } from '../../games/added/checks/support';
import { packagePath } from '../../../src/platform/paths';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { checkedCorridor, MISCOUNTS, RIGHT } from '../check-added/corridor';
import { writeTree } from '../languages/support';
import { runScript } from './support';

const exportTests = (cwd: string, game = checkedCorridor()) =>
  gridref(['export', 'tests', 'corridor', '--game', game], { cwd });

describeWith('Python', findProgram('python3'))('gridref export tests', () => {
  it('writes tests that tell a right hand-in from a faulty one, and keeps the solution and the judge back', async () => {
    const work = scratchDir();
    const tests = path.join(work, 'corridor-tests');
    const { status, stderr } = await exportTests(work);
    expect(status).toBe(0);
    expect(stderr).toContain('The judge of the part fall stays in the module');
    expect(stderr).toContain('gives away the answer to every case of the part left');
    expect(readdirSync(tests).sort()).toEqual([
      '.support',
      'README.txt',
      'cases.json',
      'drivers',
      'run_tests.py',
    ]);
    expect(readdirSync(path.join(tests, 'drivers'))).toEqual(['left.js']);

    // Spaces and blank lines at the ends do not count.
    writeFileSync(path.join(work, 'my walk.js'), RIGHT.replace("'Go on.'", "'Go on. \\r\\n'"));
    expect(runScript(tests)).toMatchObject({
      status: 0,
      verdicts: { left: 'PASS', draw: 'PASS', fall: 'RAN' },
    });
    writeFileSync(path.join(work, 'my walk.js'), MISCOUNTS);
    expect(runScript(tests, '--parts', 'left')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /^FAIL left: Its output differs at line 1\.\s+Expected:\s+2\s+Printed:\s+3\s+Arguments: 1\n$/,
      ),
    });
  });

  describeWith('cc', findProgram('cc'))('for C', () => {
    it("reaches a static variable that the course's header declares, as the check does", async () => {
      const members = `solution: 'answer.c',
        checks: { left: { points: 2, driver: 'left.c', case: ({ state }) => ({ stdin: String(state.col) }) } }`;
      const answer = 'static int col;\nint left(void) { return 3 - col; }\n';
      const game = corridorWith(members, {
        'read.h': '#include <stdio.h>\nextern int col;\nstatic void readCase(void) { scanf("%d", &col); }\n',
        'left.c': '#include "read.h"\nint left(void);\nint main() { readCase(); printf("%d", left()); }\n',
        'answer.c': answer,
      });
      const work = scratchDir();
      await exportTests(work, game);
      writeFileSync(path.join(work, 'walk.c'), answer);
      expect(runScript(path.join(work, 'corridor-tests')).verdicts).toEqual({ left: 'PASS' });
    });
  });

  it('gives a script that finds a Python file under a personal name, however a driver imports it', () => {
    const part = {
      id: 'up',
      driver: 'drivers/up.py',
      cases: [{ args: [], stdin: '', clock: 0, stdout: '1' }],
    };
    const work = writeTree({
      'sam.py': 'def up(): return 1',
      'given/drivers/up.py': 'import sys, game\nprint(game.up())',
      'given/cases.json': JSON.stringify({ title: 'Up', parts: [{ ...part, hasJudge: false }] }),
      'given/run_tests.py': readFileSync(packagePath('assets', 'exported-tests', 'run_tests.py')),
    });
    expect(runScript(path.join(work, 'given')).verdicts).toEqual({ up: 'PASS' });
  });

  it("gives a script that finds the student's levels, and lends the course's support files", async () => {
    const members = `solution: 'answer', support: 'given',
      checks: { left: { points: 2, case: ({ state }) => ({ stdin: String(state.col) }) } }`;
    const answer = 'import rules\nprint(rules.size() - int(open("own/last.txt").read()) - int(input()))';
    const game = corridorWith(members, {
      'given/rules.py': 'def size(): return int(open("levels/size.txt").read())',
      'given/levels/size.txt': '4',
      'answer/walk.py': answer,
      'answer/own/last.txt': '1',
    });
    const work = writeTree({ 'code/walk.py': answer, 'code/own/last.txt': '1' });
    expect((await exportTests(work, game)).status).toBe(0);
    expect(runScript(path.join(work, 'corridor-tests')).verdicts).toEqual({ left: 'PASS' });
  });

  it("leaves a teacher's files alone", async () => {
    const work = scratchDir();
    writeFileSync(path.join(work, 'README.txt'), 'Mine.');
    const args = ['export', 'tests', 'corridor', '--game', checkedCorridor(), '--out', work];
    expect(await gridref(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('is not empty') });
    expect(readdirSync(work)).toEqual(['README.txt']);
    expect(readFileSync(path.join(work, 'README.txt'), 'utf8')).toBe('Mine.');
  });

  it('writes nothing if the solution fails its own checks', async () => {
    const work = scratchDir();
    const game = checkedCorridor({ 'answer.js': RIGHT.replace('Go on.', 'Carry on.') });
    expect(await exportTests(work, game)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Nothing was written. The solution fails the part draw.'),
    });
    expect(existsSync(path.join(work, 'corridor-tests'))).toBe(false);
  });
});
