import { Conversation } from '../../../src/platform/process/conversation';
import { scratchDir } from '../../support/files';
import { describeWith } from '../../support/needs';

async function replyTo(script: string, limitMs: number, deadline?: number) {
  const options = { command: ['sh', '-c', script], cwd: scratchDir() };
  const conversation = (await Conversation.start(options, 100, deadline)) as Conversation;
  const { state } = await conversation.listen(limitMs, () => Infinity);
  await conversation.close();
  return state;
}

describeWith('Linux', process.platform === 'linux')('a reply', () => {
  it.each(['sleep 600', 'while :; do :; done'])('is stuck by its own doing in: %s', async (script) => {
    expect(await replyTo(script, 200)).toBe('stuck');
  });

  it('is not charged for the time that the program is kept from running', async () => {
    expect(await replyTo('kill -STOP $$', 300, performance.now() + 900)).toBe('late');
  });
});
