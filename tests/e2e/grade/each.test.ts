import { GOOD, grade, markClass, writeClass } from './support';

test('--each gives every submission a server of its own', async () => {
  const partly = `await play('d'); process.exit((await get('/v1/games')).items.length);`;
  expect(await markClass({ good: GOOD, partly, silent: '' })).toEqual([
    'submission,score,maxScore,near,far,note',
    'good,30,30,10,20,',
    'partly,10,30,10,0,The client exited with status 2.',
    expect.stringMatching(/^silent,0,30,0,0,.*no attempt/),
  ]);
});

test('a zero is flagged if the client failed, and not if it only played badly', async () => {
  const clients = { failed: `await start(); Object.fromNewerNode();`, wrong: `await play('a');` };
  const { stderr } = await grade({ flags: ['--each', writeClass(clients), '--same-user'] });
  expect(stderr.match(/^\w+ needs a look: [^.]*/gm)).toEqual([
    'failed needs a look: The client failed, and earned nothing',
  ]);
});
