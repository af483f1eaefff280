import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { failures } from '../../support/reports';
import expected from './programs/expected.json';
import { runCheck, sample } from './support';

jest.setTimeout(180_000);

describeWith('a C++ compiler (c++)', findProgram('c++'))('gridref check chaser --source', () => {
  it.each(Object.entries(expected))('gives %s its right result', async (name, faults) => {
    const report = JSON.parse((await runCheck('--source', sample(name), '--format', 'json')).stdout);
    const diagnoses = Object.entries(faults).map(([part, text]) => [part, expect.stringContaining(text)]);
    expect(failures(report)).toEqual(Object.fromEntries(diagnoses));
    expect(JSON.stringify(report)).not.toMatch(/too little evidence to judge (?!the counts\.)/);
  });

  it('reports a compile error with its line', async () => {
    const file = path.join(scratchDir(), 'game.c');
    writeFileSync(file, 'int main(void) {\n  return energy;\n}\n');
    const { status, stdout } = await runCheck('--source', file);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /does not compile[^]*game\.c:2: error: .*energy.*\n +return energy;[^]*0 out of 40/,
    );
  });

  it.each([
    [['--source', 'missing.cpp'], 'there is no missing.cpp'],
    [['--each', '.', '--same-user', '--source', '../game.cpp'], 'inside each hand-in'],
    [[], '--source'],
  ])('refuses %j', async (args, message) => {
    expect(await runCheck(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  const marksClass = (...options: string[]) =>
    it('builds each hand-in', async () => {
      const folder = scratchDir();
      cpSync(sample('students/conio.c'), path.join(folder, 'right/my game (1).c'));
      mkdirSync(path.join(folder, 'empty'));
      const { stdout } = await runCheck('--each', folder, '--source', '.', ...options);
      expect(stdout).toMatch(/empty,0,40.*No C or C\+\+ file[^]*right,40,40/);
    });
  describeWithSandbox('in the sandbox', () => marksClass('--sandbox'));
  describeWith('root', process.getuid?.() === 0)('as another user', () => marksClass('--user', 'nobody'));
});
