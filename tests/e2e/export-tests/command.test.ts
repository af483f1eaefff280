import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { checkedCorridor, MISCOUNTS, RIGHT } from '../check-added/corridor';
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
