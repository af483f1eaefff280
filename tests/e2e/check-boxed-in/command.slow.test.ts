import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { folderWith, zipOf } from '../../support/archives';
import { scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';
import { PLAIN, startingWith } from './programs';
import { check, hasCc } from './support';

describeWith('a C compiler', hasCc)('gridref check boxed-in', () => {
  test('looks in an archive only if no loose file defines a function', async () => {
    const cwd = folderWith({
      'packed/work.zip': zipOf({ 'project2.c': PLAIN }),
      'loose/mine.c': PLAIN,
      'loose/skeleton.zip': zipOf({ 'project2.c': startingWith(PLAIN, 'MakeBox', 'return;') }),
    });
    expect((await check(cwd, 'packed --parts make-box')).stdout).toMatch(
      /is work\/project2\.c[^]*10 out of 10/,
    );
    expect((await check(cwd, 'loose --parts make-box')).stdout).toMatch(/is mine\.c[^]*10 out of 10/);
  });

  test.each([
    ['absent.c', {}, /Cannot read absent\.c/],
    ['p.c --parts jump', {}, /no part "jump"/],
    ['p.c', { PATH: '/nowhere' }, /Cannot run cc/],
    ['/p.c --each . --same-user', {}, /inside each submission/],
  ])("exits 2 for a fault on the staff's side: %s %j", async (args, env, message) => {
    const run = await check(folderWith({ 'p.c': PLAIN }), args, env);
    expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describeWith('a C compiler and root', hasCc && process.getuid?.() === 0)('with --user', () => {
  test("the student's code runs as that user", async () => {
    const cwd = folderWith({ 'p.c': startingWith(PLAIN, 'MakeBox', 'if (getuid() == 0) return;') });
    expect((await check(cwd, 'p.c --user nobody --parts make-box')).stdout).toContain('10 out of 10');
  });

  test('a compiler that the user may not run is a fault of the staff, and costs no marks', async () => {
    const bin = scratchDir();
    chmodSync(bin, 0o755);
    symlinkSync('/usr/bin/true', path.join(bin, 'true'));
    writeFileSync(path.join(bin, 'cc'), `#!/bin/sh\nPATH='${process.env.PATH}' exec cc "$@"\n`, {
      mode: 0o700,
    });
    const run = await check(folderWith({ 'p.c': PLAIN }), 'p.c --user nobody', { PATH: bin });
    expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/Cannot run cc.*denied/) });
  });

  test('a link to a file elsewhere is not read', async () => {
    const cwd = scratchDir();
    symlinkSync(path.join(folderWith({ secret: 'classified' }), 'secret'), path.join(cwd, 'p.c'));
    const { stdout } = await check(cwd, 'p.c --user nobody');
    expect(stdout).toContain('leads out of its folder');
    expect(stdout).not.toContain('classified');
  });
});
