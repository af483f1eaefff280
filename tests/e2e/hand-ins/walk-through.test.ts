import { zipOf } from '../../support/archives';
import { describeWithSandbox } from '../../support/needs';
import { edited, PLAIN } from '../check-boxed-in/programs';
import { follow, FOR_BOXED_IN, FOR_CLIENTS, marksOf, PAIR } from './walk-through';

describeWithSandbox('the walk-through', () => {
  test('returns marks and feedback for Boxed In', async () => {
    const download = {
      'a_1_8_p.zip': zipOf({ 'p/answer.c': PLAIN }),
      'b_LATE_2_9_project2-1.c': edited(PLAIN, ['return covered;', 'return 1;']),
    };
    const returned = await follow(FOR_BOXED_IN, download, PAIR);
    expect(marksOf(returned)).toEqual(['15', '13.5']);
    expect(returned.feedback).toEqual({
      'a_1_8_p.zip': expect.stringContaining('Boxed In: 100 out of 100'),
      'b_LATE_2_9_project2-1.c': expect.stringContaining('Boxed In: 90 out of 100'),
    });
    expect(returned.summary).toContain('2 of 2 hand-ins marked.');
  });

  test('returns clients', async () => {
    const client = `const post = async (route, body) => (await fetch(process.env.GRIDREF_URL + route, {
      method: 'POST',
      headers: { authorization: 'Bearer ' + process.env.GRIDREF_TOKEN, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })).json();
    const { games } = await post('/v1/assignments/lab3/attempts', {});
    await post('/v1/games/' + games[0].gameId + '/moves', { moves: 'd' });`;
    const lab = 'id: lab3\ntitle: Lab\ntasks: [{ id: one, type: solve, points: 10, level: starter/1 }]\n';
    const download = { 'a_1_8_client-2.mjs': client, 'b_2_9_lab.zip': zipOf({ 'lab/client.mjs': '' }) };
    expect(marksOf(await follow(FOR_CLIENTS, download, PAIR, { 'lab3.yaml': lab }))).toEqual(['15', '0']);
  });
});
