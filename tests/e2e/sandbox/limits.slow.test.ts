import { describeSandboxes } from './support';

// Each of these is bounded, so that it does no harm if the sandbox fails to stop it.
const fill = (folder: string) =>
  `for n in 1 2 3 4 5 6 7 8; do head -c 50M /dev/zero > ${folder}/$n; done; sleep 20`;
const hold = `${process.execPath} -e 'const held = Buffer.alloc(120e6, 1); setTimeout(() => held, 20000)'`;

describeSandboxes('the marks stand, and the report names the limit, when a client', (sandboxed) => {
  test.each([
    ['forks', `bash -c 'for n in $(seq 400); do sleep 20 & done; wait'`, 'limit of 256 processes'],
    ['takes memory in several processes', `${hold} & ${hold} & ${hold}; wait`, 'memory limit of 300 MB'],
    ['fills its folder', fill('.'), 'limit of 256 MB of scratch space'],
    ['fills /tmp', fill('/tmp'), 'limit of 128 MB of scratch space for temporary files'],
    [
      'fills files that it has deleted',
      `for n in 3 4 5 6 7 8 9; do eval "exec $n>f"; rm f; head -c 50M /dev/zero >&$n; done; sleep 20`,
      'limit of 256 MB of scratch space',
    ],
    ['writes a large file', 'head -c 100M /dev/zero > big', 'file size limit of 64 MB'],
    [
      'fails at a write that is refused',
      `trap '' XFSZ; head -c 100M /dev/zero > big`,
      'file size limit of 64 MB',
    ],
  ])('%s', async (_, script, limit) => {
    const { stdout } = await sandboxed({
      client: `await play('d');`,
      command: ['sh', '-c', `${process.execPath} client.mjs; ${script}`],
      flags: ['--sandbox-memory', '300'],
    });
    expect(stdout).toContain(`The client was stopped at the ${limit}`);
    expect(stdout).toContain('Quiz: 10 out of 30');
  });
});
