import { spawnSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { Interference } from '../../../src/platform/process/interference';
import { runProcess } from '../../../src/platform/process/run-process';
import { DEFAULT_LIMITS } from '../../../src/platform/process/sandbox/limits';
import { openSandbox } from '../../../src/platform/process/sandbox/open';
import { withScratchFolder } from '../../../src/platform/process/scratch';
import { describeWith, describeWithSandbox, findProgram } from '../../support/needs';
import { grade } from '../grade/support';
import { writeTree } from '../languages/support';
import { printed } from './support';

const script = (body: string) => `#!/bin/sh\n${body}\n`;
const REQUEST = { readable: [], hidden: [], limits: { ...DEFAULT_LIMITS, cpuSeconds: 60 } };

describeWithSandbox('the sandbox', () => {
  describeWith('python3', findProgram('python3'))("with toolchains in the teacher's home folder", () => {
    test('runs each of them, and shows nothing else that is there', async () => {
      const rust = '.rustup/toolchains/stable';
      const home = writeTree({
        '.cargo/bin/rustc*': script(`echo $HOME/${rust}`),
        '.cargo/credentials.toml': 'secret',
        '.cargo/registry/crate': 'crate\n',
        [`${rust}/bin/rustc*`]: script('echo rustc'),
        [`${rust}/bin/cargo*`]: script('cat $CARGO_HOME/registry/crate'),
        'conda/bin/ruby*': script('cat $(dirname $0)/../lib/words'),
        'conda/lib/words': 'ruby\n',
        'conda/etc/tokens': 'secret',
        'conda/.condarc': 'secret',
        'go/bin/go*': script('echo go'),
        'bin/upload-marks*': script('# secret'),
        'lib/answers': 'secret',
        '.ssh/key': 'secret',
      });
      chmodSync(home, 0o755);
      symlinkSync('../go/bin/go', path.join(home, 'bin/go'));
      spawnSync('python3', ['-m', 'venv', '--without-pip', 'venv'], { cwd: home });
      writeTree({ 'venv/pip.conf': 'secret' }, home);
      const folders = ['bin', '.cargo/bin', 'venv/bin', 'conda/bin'].map((name) => path.join(home, name));
      const secrets = `.cargo/credentials.toml conda/etc/tokens conda/.condarc bin/upload-marks lib/answers .ssh/key venv/pip.conf`;

      const { stdout } = await grade({
        command: [
          'sh',
          '-c',
          `rustc; cargo; ruby; go; python3 -c 'import sys; print(sys.prefix)'; cd ${home}; cat ${secrets} 2>/dev/null`,
        ],
        flags: ['--sandbox'],
        env: { HOME: home, CARGO_HOME: `${home}/.cargo`, PATH: [...folders, process.env.PATH].join(':') },
      });
      expect(printed(stdout)).toBe(`rustc\ncrate\nruby\ngo\n${home}/venv`);
    });
  });

  test('is refused at once if Node cannot start in it', async () => {
    await expect(openSandbox({ ...REQUEST, hidden: [process.execPath] })).rejects.toThrow(
      /Node does not start.*--sandbox-read/,
    );
  });

  test('gives no result for a program that it failed to start', async () => {
    const folder = writeTree({});
    const confinement = await openSandbox({ ...REQUEST, readable: [folder] });
    spawnSync('rmdir', [folder]);
    const run = withScratchFolder(confinement, (cwd) =>
      runProcess({ command: ['true'], cwd, confinement, timeLimitMs: 60_000 }),
    );
    await expect(run).rejects.toThrow(Interference);
  });
});

test('a bubblewrap that is too old is refused, with a way to get a newer one', async () => {
  const bin = writeTree({ 'bwrap*': script('echo "bwrap: Unknown option --size" >&2; exit 1') });
  expect(await grade({ flags: ['--sandbox'], env: { PATH: `${bin}:/usr/bin:/bin` } })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/older than 0\.8.*conda-forge bubblewrap/s),
  });
});
