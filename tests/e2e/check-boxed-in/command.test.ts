import { readFileSync } from 'node:fs';
import path from 'node:path';
import { folderWith } from '../../support/archives';
import { describeWith } from '../../support/needs';
import { edited, PLAIN } from './programs';
import { check, hasCc } from './support';

describeWith('a C compiler', hasCc)('gridref check boxed-in', () => {
  test('marks every part, and says what is wrong with the one that fails', async () => {
    const cwd = folderWith({
      'p.c': edited(PLAIN, ['withBox(now[0]) : emptied(now[0])', 'withBox(now[0]) : SPACE']),
    });
    expect((await check(cwd, 'p.c')).stdout).toMatch(/erases a target[^]*90 out of 100/);
  });

  test('writes the report of the chosen parts, and exits 0 whatever the score', async () => {
    const cwd = folderWith({ 'p.c': edited(PLAIN, ['return covered;', 'return 1;']) });
    const run = await check(cwd, 'p.c --parts make-box=2.5,game-over --seed 9 --format json --out r.json');
    expect(run).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(JSON.parse(readFileSync(path.join(cwd, 'r.json'), 'utf8'))).toMatchObject({
      score: 2.5,
      maxScore: 12.5,
    });
  });

  test('marks a folder of submissions into one CSV', async () => {
    const cwd = folderWith({
      'all/good/p.c': PLAIN,
      'all/broken/p.c': 'int x = ;',
      'all/misnamed/q.c': PLAIN,
      'all/none/p.pdf': '%PDF-',
    });
    const { status, stdout } = await check(cwd, 'p.c --each all --same-user --parts make-box');
    expect(status).toBe(0);
    expect(stdout.split('\n')).toEqual([
      'submission,score,maxScore,make-box,note',
      'broken,0,10,0,p.c did not compile.',
      'good,10,10,10,',
      'misnamed,10,10,10,The file that was marked is q.c.',
      'none,0,10,0,p.c is not in the submission.',
      '',
    ]);
  });
});
