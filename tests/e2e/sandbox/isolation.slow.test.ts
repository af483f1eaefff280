import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { scratchDir } from '../../support/files';
import { grade, writeClass } from '../grade/support';
import { describeSandboxes, openFolder, printed } from './support';

describeSandboxes('a sandboxed client', (sandboxed) => {
  test('writes only in a copy of its folder and in its own /tmp', async () => {
    const outside = openFolder();
    const script = `for folder in . /tmp ${outside} / /usr /etc /dev; do touch $folder/new 2>/dev/null && echo $folder; done`;
    const { stdout, cwd } = await sandboxed({ command: ['sh', '-c', script] });
    expect(printed(stdout)).toBe('.\n/tmp');
    for (const folder of [cwd, outside]) expect(readdirSync(folder)).not.toContain('new');
  });

  test('reads a folder that is let in, but neither changes it nor sees the levels in it', async () => {
    const shared = openFolder();
    writeFileSync(path.join(shared, 'week1.xsb'), '#####\n#@$.#\n#####\n');
    const { stdout } = await sandboxed({
      command: ['sh', '-c', `cd ${shared}; cat notes.txt week1.xsb 2>/dev/null; touch new 2>/dev/null`],
      flags: ['--sandbox-read', shared, '--levels', `week1=${shared}/week1.xsb`],
    });
    expect(printed(stdout)).toBe('private');
    expect(existsSync(path.join(shared, 'new'))).toBe(false);
  });

  test('reaches no other port of the loopback', async () => {
    let connections = 0;
    const listener = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
    await once(listener, 'listening');
    const { port } = listener.address() as AddressInfo;
    const client = `await fetch('http://127.0.0.1:${port}').catch((error) => console.log(error.cause.code));`;
    const { stdout } = await sandboxed({ client }).finally(() => listener.close());
    expect(printed(stdout)).toBe('ECONNREFUSED');
    expect(connections).toBe(0);
  });

  test("finds neither a neighbour's token nor its files, while it runs", async () => {
    const client = `
      const fs = await import('node:fs');
      await play('d');
      const tokens = new Set();
      for (let look = 0; look < 30; look++) {
        for (const pid of fs.readdirSync('/proc').filter(Number)) {
          const text = await fs.promises.readFile('/proc/' + pid + '/environ', 'utf8').catch(() => '');
          for (const found of text.match(/GRIDREF_TOKEN=[^\\0]+/g) ?? []) tokens.add(found);
        }
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      process.exit(10 * tokens.size + fs.readdirSync('..').length);`;
    const submissions = writeClass({ a: client, b: client });
    chmodSync(submissions, 0o755);
    const { stdout } = await sandboxed({ flags: ['--each', submissions, '--jobs', '2'] });
    expect(stdout.match(/^.,10,30.*status \d+/gm)?.map((row) => row.slice(-2))).toEqual(['11', '11']);
  });

  test('leaves no child behind, even one that has erased every trace of its parent', async () => {
    const seconds = `60.${process.pid}`;
    const script = `env -i setsid prlimit --locks=1 sleep ${seconds} & sleep 0.5; kill -0 $! && echo started`;
    expect(printed((await sandboxed({ command: ['sh', '-c', script] })).stdout)).toBe('started');
    const commandLine = (pid: string) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      } catch {
        return '';
      }
    };
    expect(readdirSync('/proc').filter((pid) => commandLine(pid).includes(seconds))).toEqual([]);
  });

  test('sees the connections that its server drops, also with the server in another process', async () => {
    const client = `
      const game = '/v1/games/' + (await start()).games[0].gameId;
      let dropped = 0;
      for (const [index, moves] of (await get(game + '/route?limit=100')).items.entries()) {
        while ((await get(game)).turn === index) await post(game + '/moves', { moves }).catch(() => dropped++);
      }
      process.exit(dropped);`;
    const submissions = writeClass({ a: client });
    chmodSync(submissions, 0o755);
    const { stdout } = await sandboxed({
      assignment: { tasks: [{ id: 'manners', type: 'protocol', points: 5, drills: ['lost-answer'] }] },
      flags: ['--each', submissions],
    });
    expect(stdout).toContain('a,5,5,5,The client exited with status 2.');
  });

  test.each([
    [['sh', '-c', 'kill -SEGV $$'], 'crashed (SIGSEGV)'],
    [['./client'], './client could not be started: no such file'],
  ])('%j is reported as it would be outside', async (command, remark) => {
    expect((await sandboxed({ command })).stdout).toContain(remark);
  });
});

describe('exit status 2, and no run', () => {
  const withBubblewrap = (script?: string) => {
    const bin = path.join(scratchDir(), 'bin');
    mkdirSync(bin);
    if (script) writeFileSync(path.join(bin, 'bwrap'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return { flags: ['--sandbox'], env: { PATH: script ? `${bin}:/usr/bin:/bin` : bin } };
  };

  test.each([
    ['bubblewrap is missing', () => withBubblewrap(), /bwrap is not installed.*apt install bubblewrap/s],
    [
      'it may not run',
      () => withBubblewrap('echo "bwrap: No permissions" >&2; exit 1'),
      /No permissions.*AppArmor/s,
    ],
    ['a folder is let in to no sandbox', () => ({ flags: ['--sandbox-read', '.'] }), /only with --sandbox/],
    ['a folder to let in is missing', () => ({ flags: ['--sandbox', '--sandbox-read', 'gone'] }), /no gone/],
    [
      "it holds others' work",
      () => ({ flags: ['--sandbox', '--sandbox-read', tmpdir()] }),
      /other submissions/,
    ],
  ])('when %s', async (_, setup, message) => {
    expect(await grade(setup())).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});
