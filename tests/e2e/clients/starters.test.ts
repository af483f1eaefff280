import { describeWith } from '../../support/needs';
import { attemptsOf, example, newToken, runClient, STARTERS } from './support';

for (const { language, has, file, prepare } of STARTERS) {
  describeWith(language, has)(`the starter in ${language}`, () => {
    let command: string[];
    beforeAll(() => void (command = prepare(example(file))));

    test('only practises unless told to submit, and prints the feedback', async () => {
      const token = await newToken();
      const { stdout } = await runClient(command, { GRIDREF_TOKEN: token });
      const attempts = await attemptsOf(token);
      expect(attempts).toMatchObject([{ practice: true, status: 'finished' }]);
      expect(stdout).toContain(`nook: 5 / 5\n${attempts[0].tasks[1].feedback}`);
      expect(stdout).toMatch(/Score: 15 \/ 15\nThat was practice/);
    });

    test('plays any game from its actions, whatever characters they hold, until it has no keys left', async () => {
      const env = { GRIDREF_TOKEN: await newToken(), GRIDREF_ASSIGNMENT: 'added' };
      const { stdout } = await runClient(command, env, '--submit');
      expect(stdout.match(/^\w+: \w+ at turn \d+$/gm)).toEqual([
        'awkward: won at turn 3',
        'awkward: won at turn 3',
        'endless: playing at turn 3',
        'endless: playing at turn 8',
      ]);
      expect(stdout).toMatch(/\n\ntwice: 2 \/ 4\n[^]*\nScore: 2 \/ 6\n$/);
    });
  });
}
