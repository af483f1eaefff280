import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { CONNECT_FOUR, CROSSING, GAME_2048, MINESWEEPER } from '../check-examples/faults';
import { writeMessyHandIn, writeSolution } from '../check-examples/hand-ins';
import { runScript } from './support';

for (const example of [CONNECT_FOUR, MINESWEEPER, GAME_2048, CROSSING]) {
  const { kind, needs, faults } = example;

  describeWith(`${needs} and Python`, findProgram(needs) && findProgram('python3'))(
    `the exported tests of ${kind}`,
    () => {
      const tests = scratchDir();
      let verdictsIfRight: Record<string, string>;

      beforeAll(async () => {
        expect(
          await gridref(['export', 'tests', kind, '--game', 'examples', '--out', tests, '--count', '10']),
        ).toMatchObject({ status: 0 });
        const { parts } = JSON.parse(readFileSync(path.join(tests, 'cases.json'), 'utf8'));
        verdictsIfRight = Object.fromEntries(
          parts.map(({ id, hasJudge }: { id: string; hasJudge: boolean }) => [id, hasJudge ? 'RAN' : 'PASS']),
        );
      });

      it('pass a right hand-in with its own names, tests and build products', () => {
        const work = scratchDir();
        writeMessyHandIn(work, example);
        expect(runScript(tests, work)).toMatchObject({ status: 0, verdicts: verdictsIfRight });
      });

      // Only these could take the tests' own C or Python for the student's.
      const mayMislead = example === CONNECT_FOUR || example === MINESWEEPER;
      if (mayMislead) {
        it('cost no marks if they are handed in with the work', async () => {
          const work = scratchDir();
          writeSolution(work, example);
          cpSync(tests, path.join(work, 'given'), { recursive: true });
          const [part] = Object.keys(verdictsIfRight);
          const args = [
            'check',
            kind,
            '--game',
            'examples',
            '--source',
            work,
            '--parts',
            `${part}=7`,
            '--format',
            'json',
          ];
          expect(JSON.parse((await gridref(args)).stdout)).toMatchObject({ score: 7 });
        });
      }

      // The last is a common fault. A sample may miss a rare one.
      it.each(Object.entries(faults).slice(-1))(
        'blame %s as the check does, unless only a judge can',
        (_, fault) => {
          const work = scratchDir();
          writeSolution(work, example, fault);
          const failed = verdictsIfRight[fault.part] === 'RAN' ? expect.stringMatching(/RAN|FAIL/) : 'FAIL';
          expect(runScript(tests, work).verdicts).toEqual({ ...verdictsIfRight, [fault.part]: failed });
        },
      );
    },
  );
}
