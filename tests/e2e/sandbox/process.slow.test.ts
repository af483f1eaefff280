import { existsSync } from 'node:fs';
import type { Confinement } from '../../../src/platform/process/confinement';
import { Conversation } from '../../../src/platform/process/conversation';
import { listProcesses } from '../../../src/platform/process/process-list';
import { type ProcessOptions, runProcess } from '../../../src/platform/process/run-process';
import { DEFAULT_LIMITS } from '../../../src/platform/process/sandbox/limits';
import { openSandbox } from '../../../src/platform/process/sandbox/open';
import { withScratchFolder } from '../../../src/platform/process/scratch';
import { type StartedProcess, startProcess } from '../../../src/platform/process/start-process';
import { describeWithSandbox } from '../../support/needs';

// The commands allow as much CPU time as time on the clock, so only here can a test be sure which runs out first.
describeWithSandbox('a sandboxed process', () => {
  let confinement: Confinement;
  beforeAll(async () => {
    const limits = { ...DEFAULT_LIMITS, cpuSeconds: 2, memoryMegabytes: 200 };
    confinement = await openSandbox({ readable: [], hidden: [], limits });
  });

  const run = (script: string, options: Partial<ProcessOptions> = {}) =>
    withScratchFolder(confinement, (cwd) =>
      runProcess({ command: ['bash', '-c', script], cwd, confinement, timeLimitMs: 100_000, ...options }),
    );
  const SPIN = 'while :; do :; done';

  test.each([
    ['one process', SPIN],
    ['processes that each stay under it', `for n in 1 2 3 4; do (ulimit -t 1; ${SPIN}); done`],
  ])('is stopped at the CPU limit, with %s', async (_, script) => {
    expect((await run(script)).limit).toBe('the limit of 2 s of CPU time');
  });

  test('uses no CPU time while it waits', async () => {
    expect(await run('sleep 2.5')).toMatchObject({ exitCode: 0, limit: undefined });
  });

  test("has timed out at its caller's lower CPU limit", async () => {
    expect(await run(SPIN, { cpuLimitSeconds: 1 })).toMatchObject({ timedOut: true, limit: undefined });
  });

  test('is charged once for memory that its processes share', async () => {
    const script = 'printf -v held %20000000s; for n in {1..15}; do (sleep 1; :) & done; wait';
    expect(await run(script)).toMatchObject({ exitCode: 0, limit: undefined });
  });

  test('has only its own words on standard error when it crashes', async () => {
    expect(await run('echo oops >&2; kill -SEGV $$')).toMatchObject({ signal: 'SIGSEGV', stderr: 'oops\n' });
  });

  test('is not taken to be asking for input while it sleeps', async () => {
    await withScratchFolder(confinement, async (cwd) => {
      const command = ['sh', '-c', 'sleep 1; echo Move?; read key'];
      const conversation = (await Conversation.start({ command, cwd, confinement }, 100)) as Conversation;
      const reply = await conversation.listen(60_000, (_, activity) =>
        ['idle', 'unknown'].includes(activity) ? 0 : Infinity,
      );
      await conversation.close();
      expect(reply).toEqual({ text: 'Move?\n', state: 'asking' });
    });
  });

  test.each(['exits', 'is stopped'])('leaves no zombie when it %s', async (how) => {
    await withScratchFolder(confinement, async (cwd) => {
      const command = ['sh', '-c', 'sleep 60 & echo ready; read line'];
      const { child, pids, end } = (await startProcess({ command, cwd, confinement })) as StartedProcess;
      await new Promise((resolve) => child.stdout.once('data', resolve));
      const started = [
        ...pids(),
        ...listProcesses(0, true)
          .filter(({ parent }) => parent === child.pid)
          .map(({ pid }) => pid),
      ];
      if (how === 'exits') await new Promise((resolve) => child.once('exit', resolve).stdin.end('\n'));
      await end();
      expect(started.length).toBeGreaterThanOrEqual(3);
      expect(started.filter((pid) => existsSync(`/proc/${pid}`))).toEqual([]);
    });
  });
});
