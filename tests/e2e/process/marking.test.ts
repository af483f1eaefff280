import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { type MarkingOptions, runMarking } from '../../../src/autograder/marking-command';
import type { Marker } from '../../../src/autograder/reports/result';
import { REPORT_FORMATS } from '../../../src/autograder/reports/write-report';
import { NotMarked } from '../../../src/autograder/verdict';
import { reportOf } from '../../../src/engine/report';
import { invalid } from '../../../src/platform/errors';
import { runProcess } from '../../../src/platform/process/run-process';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox } from '../../support/needs';

/** Runs a script, which earns a mark if it succeeds. What it prints is the note. */
const markScript =
  (script: string): Marker =>
  async ({ cwd, confinement, timeLimitMs }) => {
    const { exitCode, stdout } = await runProcess({
      command: ['sh', '-c', script],
      cwd,
      confinement,
      timeLimitMs,
    });
    const passed = exitCode === 0;
    return {
      title: 'Script',
      note: stdout,
      report: reportOf([{ id: 'runs', passed, score: Number(passed), maxScore: 1, feedback: '' }]),
    };
  };

beforeAll(() => jest.spyOn(process.stderr, 'write').mockReturnValue(true));
afterAll(() => jest.restoreAllMocks());

test('a doubt is printed beside a JSON report, which has no field for it', async () => {
  const mark: Marker = async () => ({ title: '', report: reportOf([]), review: ['It has two programs.'] });
  await runMarking({ format: 'json', out: path.join(scratchDir(), 'r.json') }, mark);
  expect(process.stderr.write).toHaveBeenLastCalledWith('It needs a look: It has two programs.\n');
});

describe('--out', () => {
  test.each([
    ['a forged report', 'echo forged > results/r.json; chmod 400 results/r.json'],
    ['a link', 'ln -s ../private/r.json results/r.json'],
    ['a hard link', 'ln private/r.json results/r.json'],
    ['a pipe', 'mkfifo results/r.json'],
    ['a folder', 'mkdir -p results/r.json/deep'],
    ['a link in place of its folder', 'rmdir results; ln -s private results'],
  ])('replaces %s that the program planted', async (_, plant) => {
    const dir = scratchDir();
    const [out, victim] = ['results', 'private'].map((folder) => path.join(dir, folder, 'r.json'));
    [out, victim].forEach((file) => mkdirSync(path.dirname(file)));
    writeFileSync(victim, 'untouched');
    await runMarking({ format: 'json', out }, markScript(`set -e; cd ${dir}; ${plant}`));
    expect(JSON.parse(readFileSync(out, 'utf8')).score).toBe(1);
    expect(readFileSync(victim, 'utf8')).toBe('untouched');
    expect(readdirSync(path.dirname(out))).toEqual(['r.json']);
  });
});

test.each<[Partial<MarkingOptions>, RegExp]>([
  [{ out: '/no/such/folder/r.json' }, /Cannot write .*no such file/],
  [{ out: __dirname }, /it is a folder/],
  [{ user: 'no-such-user' }, /no user/],
  [{ each: __dirname }, /--user NAME.*--same-user/],
  [{ each: __dirname, sameUser: true }, /no subfolders/],
  [{ each: '/no/such/folder', sameUser: true }, /cannot read/],
  [{ jobs: 2 }, /only with --each/],
])('%j is refused before anything runs', async (options, message) => {
  const mark = jest.fn();
  await expect(runMarking({ format: 'text', ...options }, mark)).rejects.toThrow(message);
  expect(mark).not.toHaveBeenCalled();
});

test.each<[MarkingOptions, number]>([
  [{ format: 'gradescope' }, 540_000],
  [{ format: 'prairielearn' }, 20_000],
  [{ format: 'coderunner' }, 20_000],
  [{ format: 'coderunner', timeout: 1.5 }, 1_500],
])('%j allows %d ms', async (options, timeLimitMs) => {
  const mark = jest.fn(markScript('true'));
  await runMarking({ ...options, out: '/dev/null' }, mark);
  expect(mark).toHaveBeenCalledWith(expect.objectContaining({ timeLimitMs }));
});

describe('a run that the student did not decide', () => {
  test.each(REPORT_FORMATS)(
    'leaves a reason and no mark as %s, in place of a forged report',
    async (format) => {
      const out = path.join(scratchDir(), 'report');
      const marking = runMarking({ format, out }, markScript(`echo '{"score": 1}' > ${out}; kill -KILL $$`));
      await expect(marking).rejects.toThrow(NotMarked);
      const report = readFileSync(out, 'utf8');
      expect(report).toContain('Not marked: sh was killed (SIGKILL)');
      expect(report).not.toMatch(/score|fraction|out of/i);
      if (format === 'prairielearn') expect(JSON.parse(report).gradable).toBe(false);
    },
  );

  test('is not marked when a shell passes the kill on, or the marker itself fails', async () => {
    const killed = markScript(`sh -c 'kill -KILL $$'; exit $?`);
    await expect(runMarking({ format: 'text' }, killed)).rejects.toThrow('Not marked: sh was killed');
    const broken = () => Promise.reject(new Error('ENOSPC: no space left on device, write'));
    await expect(runMarking({ format: 'text' }, broken)).rejects.toThrow(
      'Not marked: no space left on device',
    );
  });

  describeWithSandbox('on a full disk', () => {
    test('is not marked, unless it has full marks all the same', async () => {
      const small = scratchDir();
      const code = `for (const score of [0, 1]) require('./dist/autograder/verdict')
        .ownWorkOnly(async () => ({ report: { score, maxScore: 1, parts: [] } }))()
        .then(() => console.log(score, 'marked'), ({ reason }) => console.log(score, reason));`;
      const mount = ['bwrap', '--dev-bind', '/', '/', '--size', '4096', '--tmpfs', small];
      const command = [...mount, process.execPath, '-e', code];
      const { stdout } = await runProcess({
        command,
        cwd: ROOT,
        env: { TMPDIR: small },
        timeLimitMs: 60_000,
      });
      expect(stdout).toContain(`0 The disk that holds ${small} is full`);
      expect(stdout).toContain('1 marked');
    });
  });
});

describe('--each', () => {
  function submissions(scripts: Record<string, string>) {
    const dir = scratchDir();
    for (const [name, script] of Object.entries(scripts)) {
      mkdirSync(path.join(dir, name, 'src'), { recursive: true });
      writeFileSync(path.join(dir, name, 'src/run'), `#!/bin/sh\n${script}\n`, { mode: 0o700 });
    }
    return dir;
  }

  async function markAll(
    each: string,
    options: Partial<MarkingOptions> = { sameUser: true },
    mark = markScript('src/run'),
  ) {
    const out = path.join(scratchDir(), 'marks.csv');
    await runMarking({ format: 'text', each, out, ...options }, mark);
    return parse(readFileSync(out));
  }

  test('gives a row to each submission, in order, and marks a copy that it then removes', async () => {
    const dir = submissions({
      s10: 'exit 1',
      s2: 'touch made; pwd',
      '=1+1': 'true',
      '.git': '',
      __MACOSX: '',
    });
    const rows = await markAll(dir);
    expect(rows).toEqual([
      ['submission', 'score', 'maxScore', 'runs', 'note'],
      ["'=1+1", '1', '1', '1', ''],
      ['s2', '1', '1', '1', expect.stringContaining('gridref-')],
      ['s10', '0', '1', '0', ''],
    ]);
    expect([existsSync(rows[2][4]), readdirSync(path.join(dir, 's2'))]).toEqual([false, ['src']]);
  });

  test('marks submissions at the same time', async () => {
    const meeting = scratchDir();
    const meet = (mine: string, other: string) =>
      `touch ${meeting}/${mine}; until [ -e ${meeting}/${other} ]; do sleep 0.05; done`;
    const rows = await markAll(submissions({ a: meet('a', 'b'), b: meet('b', 'a') }), {
      sameUser: true,
      jobs: 2,
      timeout: 20,
    });
    expect(rows.map((row) => row[1])).toEqual(['score', '1', '1']);
  });

  test('keeps links within a submission, and follows none out of it', async () => {
    const dir = submissions({ a: 'test -f inner && test ! -e theft && echo changed > inner', b: 'true' });
    symlinkSync(path.join(dir, 'a/src/run'), path.join(dir, 'a/inner'));
    symlinkSync(path.join(dir, 'b'), path.join(dir, 'a/theft'));
    symlinkSync(path.join(dir, 'b'), path.join(dir, 'c'));
    expect((await markAll(dir)).slice(1)).toEqual([
      ['a', '1', '1', '1', 'Links and special files left out: theft.'],
      ['b', '1', '1', '1', ''],
      ['c', '', '', '', expect.stringContaining('Not marked: it is a link')],
    ]);
    expect(readFileSync(path.join(dir, 'a/src/run'), 'utf8')).toContain('test -f');
  });

  test('one failure spares the rest, and a refusal of all is passed on', async () => {
    const refusing =
      (names: string[]): Marker =>
      (context) =>
        names.includes(context.submission ?? '')
          ? Promise.reject(invalid('cc', 'is missing'))
          : markScript('true')(context);
    const dir = submissions({ a: '', b: '' });
    expect((await markAll(dir, undefined, refusing(['a']))).map((row) => row[1])).toEqual(['score', '', '1']);
    await expect(markAll(dir, undefined, refusing(['a', 'b']))).rejects.toThrow('cc: is missing');
  });

  describeWith('root', process.getuid?.() === 0)('with --user', () => {
    test('that user can write all over the copy', async () => {
      const rows = await markAll(submissions({ a: 'touch new src/new src/run && id -un' }), {
        user: 'nobody',
      });
      expect(rows[1]).toEqual(['a', '1', '1', '1', 'nobody']);
    });
  });
});
