import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findUser } from '../../../src/platform/process/confinement';
import { type ProcessOptions, runProcess } from '../../../src/platform/process/run-process';
import { ROOT, scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';

const sh = (script: string, options: Partial<ProcessOptions> = {}) =>
  runProcess({ command: ['sh', '-c', script], cwd: '/', timeLimitMs: 60_000, ...options });

function isRunning(pid: string) {
  expect(pid).toMatch(/^\d+$/);
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('gives the streams and the exit status', async () => {
  const result = await sh('cat; echo oops >&2; exit 3', { input: 'héllo' });
  expect(result).toMatchObject({
    stdout: 'héllo',
    stderr: 'oops\n',
    exitCode: 3,
    timedOut: false,
    truncated: false,
  });
  expect(await sh('kill -SEGV $$')).toMatchObject({ exitCode: null, signal: 'SIGSEGV', timedOut: false });
});

test('passes arguments through no shell, and lets a program ignore its input', async () => {
  const { stdout } = await sh('', { command: ['echo', '$HOME; *'], input: 'x'.repeat(2_000_000) });
  expect(stdout).toBe('$HOME; *\n');
});

test.each([
  [{ command: ['/no/such/program'] }, 'no such file or directory'],
  [{ command: [__filename] }, 'permission denied'],
  [{ cwd: '/no/such/folder' }, 'no such file or directory'],
])('says why %j cannot start', async (options, startError) => {
  expect(await sh('true', options)).toMatchObject({ startError, exitCode: null });
});

test('keeps secrets out of the environment', async () => {
  Object.assign(process.env, { GRIDREF_STAFF_TOKEN: 'hush', CLOUD_KEY: 'hush', JAVA_HOME: '/java' });
  const { stdout } = await sh('env', { env: { GRIDREF_URL: 'given' } });
  expect(stdout).not.toContain('hush');
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(['JAVA_HOME=/java', 'GRIDREF_URL=given']));
});

test('keeps the head or the tail of a flood, or stops it', async () => {
  expect(await sh('seq 200000', { maxOutputBytes: 6 })).toMatchObject({
    stdout: '1\n2\n3\n',
    truncated: true,
    exitCode: 0,
  });
  expect(await sh('seq 200000', { maxOutputBytes: 7, keep: 'tail' })).toMatchObject({ output: '200000\n' });
  expect(await sh('yes', { maxOutputBytes: 4, stopWhenFull: true })).toMatchObject({
    stdout: 'y\ny\n',
    timedOut: false,
  });
});

describeWith(
  '/proc, setsid and prlimit',
  existsSync('/proc/self') && findProgram('setsid') && findProgram('prlimit'),
)('the process tree', () => {
  // A child, an orphan in its own session, and one that has also dropped its environment and streams.
  const SPAWN = `sleep 300 & echo $!
    echo $(setsid sh -c 'echo $$; exec sleep 300 >/dev/null' &)
    echo $(env -i setsid sh -c 'echo $$; exec sleep 300 >/dev/null 2>&1' &)`;
  const survivors = (pids: string) => pids.trim().split('\n').map(isRunning);

  test('ends with the program', async () => {
    const { stdout, timedOut } = await sh(SPAWN);
    expect([timedOut, survivors(stdout)]).toEqual([false, [false, false, false]]);
  });

  test('ends at the time limit, even if it ignores signals', async () => {
    const { stdout, timedOut } = await sh(`trap '' TERM INT; ${SPAWN}; wait`, { timeLimitMs: 1_500 });
    expect([timedOut, survivors(stdout)]).toEqual([true, [false, false, false]]);
  });

  test('ends at the CPU limit', async () => {
    expect(await sh('while :; do :; done', { cpuLimitSeconds: 1 })).toMatchObject({
      timedOut: true,
      signal: 'SIGXCPU',
    });
  });

  test("leaves another run's processes alone", async () => {
    const [, other] = await Promise.all([sh(SPAWN), sh('sleep 0.5; echo done')]);
    expect(other).toMatchObject({ stdout: 'done\n', exitCode: 0 });
  });

  test.each(['SIGINT', 'SIGTERM'] as const)(
    'ends when gridref gets %s, and its folder goes',
    async (signal) => {
      const log = path.join(scratchDir(), 'log');
      const script = `(pwd; ${SPAWN}) > ${log}.part; mv ${log}.part ${log}; sleep 300`;
      const code = `require('./scratch').withScratchFolder({}, (cwd) =>
      require('./run-process').runProcess({ command: ['sh', '-c', process.argv[1]], cwd, timeLimitMs: 60000 }))`;
      const parent = spawn(process.execPath, ['-e', code, script], {
        cwd: path.join(ROOT, 'dist/platform/process'),
      });
      while (!existsSync(log) && parent.exitCode === null) await sleep(20);
      parent.kill(signal);
      expect(await once(parent, 'exit')).toEqual([null, signal]);
      const [folder, ...pids] = readFileSync(log, 'utf8').trim().split('\n');
      expect([existsSync(folder), pids.map(isRunning)]).toEqual([false, [false, false, false]]);
    },
  );
});

test('an unknown user is refused', () => {
  expect(() => findUser('no-such-user')).toThrow('there is no user "no-such-user"');
});

describeWith('root', process.getuid?.() === 0)('as another user', () => {
  test("a program has that user's id, group and home, and no other groups", async () => {
    const user = findUser('nobody');
    expect(findUser(String(user.uid))).toEqual(user);
    expect((await sh('id -u; id -G; echo $HOME', { confinement: { user } })).stdout).toBe(
      `${user.uid}\n${user.gid}\n${user.home}\n`,
    );
  });

  test('only root may ask for one', async () => {
    const code = `const { findUser } = require('./dist/platform/process/confinement'); process.setuid('nobody'); findUser('root')`;
    const { stderr } = await sh('', { command: [process.execPath, '-e', code], cwd: ROOT });
    expect(stderr).toContain('no right to run programs as root');
  });
});
