import { describeSandboxes, openFolder, printed } from './support';

describeSandboxes('a sandboxed client', (sandboxed) => {
  test('plays on its server, and is not root', async () => {
    const { stdout } = await sandboxed({
      client: `await play('d', 'dd'); console.log(process.getuid() > 0);`,
    });
    expect(printed(stdout)).toBe('true');
    expect(stdout).toContain('Quiz: 30 out of 30');
  });

  test('reads its own files, but nothing outside, and not the assignment', async () => {
    const script = `ls; cat ${openFolder()}/notes.txt /etc/fstab 2>/dev/null; ls /home /root /var 2>/dev/null; true`;
    expect(printed((await sandboxed({ command: ['sh', '-c', script] })).stdout)).toBe('client.mjs');
  });
});
