import { buildTestCase } from '../../src/games/boxed-in/checker/test-case';
import { onEachDatabase } from '../support/databases';
import { readVectors } from '../support/files';
import { getJson } from '../support/play';
import { useServer } from '../support/server';

const BOXED_IN_PARTS =
  'make-box print-room initialise-room locate-person walk walk-on-targets push push-on-targets game-over undo';

const failed = ({ parts }) => parts.filter(({ passed }) => !passed).map(({ id }) => id);
const marks = ({ parts }) => parts.map(({ id, maxScore }) => `${id}=${maxScore}`).join();

/** What a console program would print for the worked games. */
function runsWith(energyOf = (turn) => turn.energy) {
  const screen = (board: string[], energy: number) =>
    `${board.join('\n')}\nEnergy: ${energy}\nMove (WASD): \n`;
  const games = readVectors('chaser');
  return games.map(({ input, board, turns }) => ({
    transcript:
      screen(board, input.energy) + turns.map((turn) => screen(turn.board, energyOf(turn))).join(''),
    keys: turns.map(({ key }) => key).join(''),
  }));
}

onEachDatabase("checks of a student's program", (newDatabase) => {
  const server = useServer(newDatabase);
  const cases = (query = '') => getJson(server.anonymous, `/v1/boxed-in/cases${query}`);
  const check = async (kind: string, body: object, status = 200, query = '') =>
    (await server.anonymous.post(`/v1/${kind}/check${query}`, body).expect(status)).body;
  const rightAnswers = async () =>
    (await cases('?seed=0')).cases.map((dealt) => ({ ...dealt, output: buildTestCase(dealt).expected }));

  test('cases follow their seed, which is chosen if none is given', async () => {
    const dealt = await cases();
    expect(await cases(`?seed=${dealt.seed}`)).toEqual(dealt);
    expect((await cases('?seed=0')).cases).not.toEqual((await cases('?seed=1')).cases);
  });

  test('right answers earn ten parts of 10 marks', async () => {
    const report = await check('boxed-in', { answers: await rightAnswers() });
    expect(report).toMatchObject({ score: 100, maxScore: 100 });
    expect(marks(report)).toBe(BOXED_IN_PARTS.replace(/\S+/g, '$&=10').replaceAll(' ', ','));
  });

  test('one wrong answer loses its part alone', async () => {
    const wrong = { function: 'MakeBox', input: { width: 1, height: 1 }, output: { text: 'X\n' } };
    const report = await check('boxed-in', { answers: [...(await rightAnswers()), wrong] });
    expect([report.score, failed(report)]).toEqual([90, ['make-box']]);
  });

  test('parts picks parts and sets their marks, in the body or the query', async () => {
    const [answers, parts] = [await rightAnswers(), 'walk=2.5,undo=1'];
    expect(marks(await check('boxed-in', { answers, parts }))).toBe(parts);
    expect(marks(await check('boxed-in', { answers }, 200, `?parts=${parts}`))).toBe(parts);
    expect((await check('boxed-in', { answers, parts: 'fly=1' }, 422)).errors).toMatchObject([
      { field: 'parts' },
    ]);
  });

  test('an impossible input is refused by its place', async () => {
    const answers = [{ function: 'MakeBox', input: { width: 1e9, height: 1 }, output: {} }];
    expect((await check('boxed-in', { answers }, 422)).errors[0].field).toMatch(/^answers\[0\].*width$/);
  });

  test('right CHASER transcripts earn every mark of the brief', async () => {
    const report = await check('chaser', { runs: runsWith() });
    expect(failed(report)).toEqual([]);
    expect(marks(report)).toBe(
      'setup=10,interaction=10,player-movement=5,energy=5,target-movement=5,ending=5',
    );
  });

  test('wrong energy after an arrest loses that part', async () => {
    const runs = runsWith(({ energy, outcome }) => energy + Number(outcome === 'arrested'));
    expect(failed(await check('chaser', { runs }))).toEqual(['energy']);
  });

  test('a transcript without a board scores 0', async () => {
    expect(await check('chaser', { runs: [{ transcript: 'Hello', keys: 'q' }] })).toMatchObject({ score: 0 });
  });
});
