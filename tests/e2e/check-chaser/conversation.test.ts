import { Conversation } from '../../../src/platform/process/conversation';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';

async function replyOf(command: string[], limitMs: number, deadline?: number) {
  const options = { command, cwd: scratchDir() };
  const conversation = (await Conversation.start(options, 100, deadline)) as Conversation;
  const reply = await conversation.listen(limitMs, () => Infinity);
  await conversation.close();
  return reply;
}

describeWith('Linux', process.platform === 'linux')('a reply', () => {
  it.each(['sleep 600', 'while :; do :; done'])('is stuck by its own doing in: %s', async (script) => {
    expect(await replyOf(['sh', '-c', script], 200)).toMatchObject({ state: 'stuck' });
  });

  it('is not charged for the time that the program is kept from running', async () => {
    const reply = await replyOf(['sh', '-c', 'kill -STOP $$'], 300, performance.now() + 900);
    expect(reply.state).toBe('late');
  });

  describeWith('python3', findProgram('python3'))('of a program whose input has a thread of its own', () => {
    it('is not whole while another thread works', async () => {
      const script = [
        'import _thread, os, time',
        '_thread.start_new_thread(os.read, (0, 1))',
        'while time.process_time() < 0.3: pass',
        'print("Move?", flush=True)',
        'time.sleep(600)',
      ].join('\n');
      expect(await replyOf(['python3', '-c', script], 20_000)).toEqual({ text: 'Move?\n', state: 'asking' });
    });
  });
});
