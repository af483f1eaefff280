import { describeWith } from '../../support/needs';
import { attemptsOf, example, newToken, runClient, STARTERS } from './support';

for (const { language, has, file, prepare } of STARTERS) {
  describeWith(language, has)(`the starter in ${language}`, () => {
    test('only practises unless told to submit, and prints the feedback', async () => {
      const token = await newToken();
      const { stdout } = await runClient(prepare(example(file)), { GRIDREF_TOKEN: token });
      const attempts = await attemptsOf(token);
      expect(attempts).toMatchObject([{ practice: true, status: 'finished' }]);
      expect(stdout).toContain(`nook: 5 / 5\n${attempts[0].tasks[1].feedback}`);
      expect(stdout).toMatch(/Score: 15 \/ 15\nThat was practice/);
    });
  });
}
