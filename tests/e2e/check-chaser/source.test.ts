import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeZip } from '../../../src/platform/archive/zip';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { runCheck, sample } from './support';

describeWith('a C++ compiler (c++)', findProgram('c++'))('gridref check chaser --source', () => {
  it('builds a zip of Visual C, and notes its habits at no cost', async () => {
    const zip = path.join(scratchDir(), 'hand-in.zip');
    const files = { 'work/game.c': readFileSync(sample('students/conio.c'), 'utf8'), '../out.c': '' };
    // The library writes no name that leaves its folder, so one is put in afterwards.
    const bytes = await writeZip(
      new Map(Object.entries(files).map(([name, text]) => [name.replace('..', 'zz'), text])),
    );
    writeFileSync(zip, bytes.toString('latin1').replaceAll('zz/out.c', '../out.c'), 'latin1');
    const { stdout } = await runCheck('--source', zip);
    expect(stdout).toMatch(
      /Left out \.\.\/out\.c[^]*no arguments[^]*same board[^]*said "You win!"[^]*40 out of 40/,
    );
  });
});
