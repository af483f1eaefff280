import { dealCases } from '../../../../src/games/boxed-in/checker/cases';
import { checkAnswers } from '../../../../src/games/boxed-in/checker/check';
import { buildTestCase } from '../../../../src/games/boxed-in/checker/test-case';
import {
  CourseFunction,
  type FunctionInput,
  type FunctionOutput,
} from '../../../../src/games/boxed-in/checker/types';
import { readVectors } from '../../../support/files';
import { failedParts } from '../../../support/reports';

const { MakeBox, PrintRoom, InitialiseRoom, LocatePerson, MakeMove, CheckGameOver, UndoMove } =
  CourseFunction;
const corridor = (cells: string) => ({ rows: 3, cols: 6, layout: `1111111${cells}1111111` });
const answer = (name: CourseFunction, input: FunctionInput, output: FunctionOutput = {}) => ({
  function: name,
  input,
  output,
});
const passedParts = (...answers: ReturnType<typeof answer>[]) =>
  checkAnswers(answers)
    .parts.filter((part) => part.passed)
    .map((part) => part.id);

describe('dealt cases', () => {
  test('follow the seed', () => {
    expect(dealCases(0)).toEqual(dealCases(0));
    expect(dealCases(0)).not.toEqual(dealCases(1));
    expect(() => dealCases(-1)).toThrow(/seed/);
  });

  test.each([0, 7, Number.MAX_SAFE_INTEGER])('of seed %d ask no more than the brief does', (seed) => {
    const questions = dealCases(seed).map(buildTestCase);
    const played = questions.filter(
      ({ function: name }) => ![MakeBox, InitialiseRoom, PrintRoom].includes(name),
    );
    const isWalled = ({ layout, cols }) =>
      new RegExp(`^1{${cols}}(1[0-6]{${cols - 2}}1)+1{${cols}}$`).test(layout);
    expect(played.filter(({ room }) => !isWalled(room) || room.layout.match(/[56]/g)?.length !== 1)).toEqual(
      [],
    );
    const hasLongLog = ({ input, expected }) =>
      Math.max(input.allMoves?.length ?? 0, expected.allMoves?.length ?? 0) > 40;
    expect(new Set(questions.filter(hasLongLog).map(({ part }) => part))).toEqual(new Set(['walk']));
    expect(
      checkAnswers(questions.map((question) => ({ ...question, output: question.expected }))).score,
    ).toBe(100);
  });
});

describe('checkAnswers', () => {
  test('agrees with the worked cases', () => {
    const answers = readVectors('boxed-in').flatMap(({ input, expected }) => {
      const after = { ...input, layout: expected.layout, moves: undefined };
      return [
        input.moves.trim() ? answer(MakeMove, input, expected) : answer(InitialiseRoom, input, expected),
        ...[PrintRoom, LocatePerson, CheckGameOver].map((name) => answer(name, after, expected)),
      ];
    });
    const wrong = checkAnswers(answers).parts.filter((part) => part.feedback.startsWith('Wrong'));
    expect(answers.length).toBeGreaterThan(500);
    expect(wrong).toEqual([]);
  });

  test.each([
    ['walk', '5000', 'd', '0500', 'd0'],
    ['walk-on-targets', '5200', 'd', '0600', 'd0'],
    ['push', '5300', 'd', '0530', 'd1'],
    ['push-on-targets', '5320', 'd', '0540', 'd1'],
    ['undo', '5320', 'ddz', '0540', 'd1'],
  ])('works out that an answer belongs to %s', (part, before, moves, after, allMoves) => {
    const output = { layout: corridor(after).layout, allMoves };
    expect(passedParts(answer(MakeMove, { ...corridor(before), moves }, output))).toEqual([part]);
  });

  test('undoes from a given log', () => {
    const output = { layout: corridor('0540').layout, allMoves: 'd0' };
    expect(passedParts(answer(UndoMove, { ...corridor('0063'), allMoves: 'd0d1' }, output))).toEqual([
      'undo',
    ]);
  });

  test('a part with no answers earns nothing, and says what it needs', () => {
    const report = checkAnswers([], 'push=4,undo');
    expect(report).toMatchObject({ score: 0, maxScore: 14 });
    expect(failedParts(report)).toEqual(['push', 'undo']);
    expect(report.parts[0].feedback).toMatch(/No answers.*boxes but no targets/);
  });

  test.each([
    [' #\n', true],
    [' #  \r\n', true],
    ['#\n', false],
    [' #', false],
    [' #\n\n', false],
    [undefined, false],
  ])('a room printed as %j passes: %s', (text, passes) => {
    expect(passedParts(answer(PrintRoom, { rows: 1, cols: 3, layout: '010' }, { text })).length).toBe(
      Number(passes),
    );
  });

  test('shows the smallest failing input side by side, with the first wrong cell marked', () => {
    const wrong = { layout: corridor('0500').layout, allMoves: 'd0' };
    const answers = ['dad', 'd'].map((moves) => answer(MakeMove, { ...corridor('6000'), moves }, wrong));
    expect(checkAnswers(answers, 'walk-on-targets').parts[0].feedback.split('\n')).toEqual([
      'Wrong in 2 of the 2 cases tried. The smallest input that fails:',
      '',
      'MakeMove with ROWS 3 and COLS 6',
      '  layout    "111111160001111111"',
      '  moves     "d"',
      '',
      'before    expected    actual',
      '######    ######      ######',
      '#X   #    #*X  #      # X  # <',
      '######    ######      ######',
      '                       ^',
      '',
      'At row 1, column 1, expected a target (2) but found floor (0).',
      '',
      'The move erases a target. A target stays where it is, under a person (6) or a box (4).',
    ]);
  });

  test('feedback stays short and plain, whatever the answer', () => {
    const text = `\x1b[2J${'#\n'.repeat(200_000)}`;
    const [{ feedback }] = checkAnswers([answer(MakeBox, { width: 256, height: 256 }, { text })]).parts;
    expect(feedback.length).toBeLessThan(4_000);
    expect(feedback).not.toContain('\x1b');
  });

  test.each([
    ['width', answer(MakeBox, { height: 3 })],
    ['height', answer(MakeBox, { width: 3, height: 0 })],
    ['layout', answer(PrintRoom, corridor('7000'))],
    ['layout', answer(MakeMove, { ...corridor('5500'), moves: 'd' })],
    ['moves', answer(MakeMove, { ...corridor('5000'), moves: 'x' })],
    ['moves', answer(MakeMove, { ...corridor('5000'), moves: '' })],
    ['allMoves', answer(UndoMove, { ...corridor('0500'), allMoves: 'd' })],
    ['allMoves', answer(UndoMove, { ...corridor('0500'), allMoves: 'd1' })],
    ['allMoves', answer(UndoMove, { ...corridor('0500'), allMoves: 'd0d0' })],
  ])('refuses an impossible %s by name', (field, impossible) => {
    const sound = answer(MakeBox, { width: 1, height: 1 });
    expect(() => checkAnswers([sound, impossible])).toThrow(`answers[1].input.${field}: `);
  });

  test.each([
    ['answers', 5_001, answer(MakeBox, { width: 1, height: 1 })],
    ['cells', 20, answer(PrintRoom, { rows: 256, cols: 256, layout: '' })],
    ['moves', 2, answer(MakeMove, { ...corridor('5000'), moves: 'w'.repeat(60_000) })],
  ])('refuses too many %s', (what, count, repeated) => {
    expect(() => checkAnswers(Array(count).fill(repeated))).toThrow(`${what} in all`);
  });
});
