import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { readZip } from '../../support/archives';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, findProgram } from '../../support/needs';
import { readRows } from '../hand-ins/support';
import { CONNECT_FOUR, CROSSING, GAME_2048, MINESWEEPER } from './faults';
import { GAMES, writeMessyHandIn, writeSolution } from './hand-ins';

const TIME_LIMIT_MS = 900_000;
/** The reports most likely to vary. Set GRIDREF_REMARK_ALL to mark every hand-in twice. */
const MARKED_TWICE = process.env.GRIDREF_REMARK_ALL ? /./ : /^(messy|crash|loop|missing)$/;

async function markClass(kind: string, handIns: string) {
  const cwd = scratchDir();
  const game = path.join(GAMES, `${kind}.js`);
  const options = '--same-user --out marks.csv --return returned'.split(' ');
  const { status, stderr } = await gridref(['check', kind, '--game', game, '--each', handIns, ...options], {
    cwd,
    env: { XDG_STATE_HOME: cwd },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.not.stringMatching(/Warning/) });
  return {
    rows: readRows(path.join(cwd, 'marks.csv')),
    feedback: await readZip(path.join(cwd, 'returned/feedback.zip')),
  };
}

for (const example of [CONNECT_FOUR, MINESWEEPER, GAME_2048, CROSSING]) {
  const { kind, needs, faults } = example;

  describeWith(needs, findProgram(needs))(`a class that hands in ${kind}`, () => {
    const handIns = scratchDir();
    let marked: Awaited<ReturnType<typeof markClass>>;

    function resultOf(name: string) {
      const { score, maxScore, ...cells } = marked.rows.find((row) => row.submission === name);
      const failed = Object.keys(cells).filter((id) => cells[id] === '0');
      return { score, maxScore, failed, feedback: marked.feedback[`${name}/feedback.txt`] };
    }

    beforeAll(async () => {
      writeSolution(path.join(handIns, 'tidy'), example);
      writeMessyHandIn(path.join(handIns, 'messy'), example);
      for (const [name, fault] of Object.entries(faults)) {
        writeSolution(path.join(handIns, name), example, fault);
      }
      marked = await markClass(kind, handIns);
    }, TIME_LIMIT_MS);

    test.each(['tidy', 'messy'])('the %s right answer has full marks', (name) => {
      const result = resultOf(name);
      expect(result).toMatchObject({
        failed: [],
        score: result.maxScore,
        maxScore: expect.stringMatching(/^\d+$/),
      });
    });

    test.each(Object.entries(faults))('%s costs only its own part', (name, { part, says = /./ }) => {
      const { failed, feedback } = resultOf(name);
      expect({ failed, feedback }).toEqual({ failed: [part], feedback: expect.stringMatching(says) });
    });

    test(
      'a second run gives the same marks and feedback',
      async () => {
        for (const name of readdirSync(handIns).filter((one) => !MARKED_TWICE.test(one))) {
          rmSync(path.join(handIns, name), { recursive: true });
        }
        const { rows, feedback } = await markClass(kind, handIns);
        expect(rows).toEqual(marked.rows.filter(({ submission }) => MARKED_TWICE.test(submission)));
        expect(Object.keys(feedback)).toHaveLength(rows.length);
        expect(marked.feedback).toMatchObject(feedback);
      },
      TIME_LIMIT_MS,
    );
  });
}
