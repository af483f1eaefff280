import path from 'node:path';
import { callModule } from '../../../../src/games/added/checks/call-module';
import { makeCases, type TestCase } from '../../../../src/games/added/checks/cases';
import { askJudge } from '../../../../src/games/added/checks/judge';
import { prepareParts, warningsAbout } from '../../../../src/games/added/checks/prepare';
import { gameOf } from '../../../../src/games/added/checks/reached';
import type { Rules } from '../../../../src/games/added/rules';
import { ROOT } from '../../../support/files';
import { corridorWith, rulesOf } from './support';

const example = (kind: string) => path.join(ROOT, 'examples/games', `${kind}.js`);
const ofState = ({ state }) => ({ stdin: JSON.stringify(state) });
const ofMoves = ({ moves }) => ({ stdin: moves.join('') });
const inputsOf = (cases: readonly TestCase[]) => cases.map(({ stdin }) => stdin);

async function casesOf(file: string, check: object, members = {}) {
  const rules = await rulesOf(file, { ...members, checks: { part: { points: 1, ...check } } });
  return makeCases(rules, ['part']).get('part');
}

describe('the cases of Connect Four', () => {
  let rules: Rules;
  let games;
  beforeAll(async () => {
    rules = await rulesOf(example('connect-four'), { checks: { part: { points: 1, case: ofState } } });
    games = makeCases(rules, ['part'])
      .get('part')
      .map(({ reached }) => ({ ...gameOf(reached), status: reached.status }));
  });

  test('are 500 different positions, smallest first, from the deal to a full board', () => {
    expect(new Set(games.map(({ state }) => JSON.stringify(state))).size).toBe(500);
    const playing = games.filter(({ status }) => status === 'playing').map(({ moves }) => moves.length);
    expect(playing).toHaveLength(250);
    expect(playing).toEqual(playing.toSorted((a, b) => a - b));
    expect(playing[0]).toBe(0);
    expect(playing.at(-1)).toBe(41);
  });

  test("have both seats' moves, which lead from the start to the state", () => {
    for (const { start, moves, state } of games) {
      expect(moves.reduce((at, move) => rules.module.step(at, move, undefined), start)).toEqual(state);
    }
  });

  test('have draws, and for each player wins in every direction and on the top row', () => {
    expect(games.filter(({ status }) => status === 'draw').length).toBeGreaterThanOrEqual(30);
    const seen = new Set<string>();
    for (const { state, moves } of games.filter((game) => game.state.winner)) {
      const has = (col: number, row: number) => state.columns[col]?.[row] === state.winner;
      const directions = ['1,0', '0,1', '1,1', '1,-1'].filter((direction) => {
        const [right, up] = direction.split(',').map(Number);
        const startsAt = (cell: number) =>
          [0, 1, 2, 3].every((n) => has((cell % 7) + n * right, Math.floor(cell / 7) + n * up));
        return [...Array(42).keys()].some(startsAt);
      });
      if (directions.length === 1) seen.add(`${state.winner} ${directions[0]}`);
      if (state.columns[moves.at(-1)].length === 6) seen.add(`${state.winner} top`);
    }
    expect(seen.size).toBe(10);
    expect(games.some(({ status, moves }) => status === 'lost' && moves.length === 42)).toBe(true);
  });
});

test('a Minesweeper of the usual size has wins, which random play hardly ever reaches', async () => {
  const cases = await casesOf(example('minesweeper'), { count: 100, case: ofState });
  expect(cases.filter(({ reached }) => reached.status === 'won').length).toBeGreaterThanOrEqual(10);
});

test('a puzzle that chance never solves is won by a search', async () => {
  const code = 'wasdddsawwsadwasdsaw';
  const cases = await casesOf(
    corridorWith(''),
    { case: ({ state }) => ({ args: [String(state.col)] }) },
    {
      search: true,
      deal: () => ({ col: 0, ballast: '.'.repeat(20_000) }),
      step: (state, key) => ({ ...state, col: key === code[state.col] ? state.col + 1 : 0 }),
      status: ({ col }) => (col === code.length ? 'won' : 'playing'),
      scene: () => ({ board: ['.'] }),
    },
  );
  const won = cases.filter(({ reached }) => reached.status === 'won');
  expect(won.map(({ reached }) => gameOf(reached).moves.join(''))).toEqual([code]);
});

test('a small game gives every case that it has, on each of the settings, and no blocked key', async () => {
  const cases = await casesOf(corridorWith(''), {
    settings: [{ length: 2 }, {}],
    case: ({ state, moves }) => ({ stdin: `${state.length}${moves.join('')}` }),
  });
  expect(inputsOf(cases).sort()).toEqual(['2', '2d', '2s', '4', '4d', '4dd', '4ddd', '4dds', '4ds', '4s']);
});

test('of two inputs of one length, that from the smaller board comes first', async () => {
  const cases = await casesOf(
    corridorWith(''),
    {
      settings: [9, 4, 7, 2, 8].map((length) => ({ length })),
      case: ({ state }) => ({ stdin: `${state.length}` }),
    },
    { deal: ({ length }) => ({ col: 0, length, ballast: '.'.repeat(5_000 * length) }) },
  );
  expect(inputsOf(cases)).toEqual(['2', '4', '7', '8', '9']);
});

test('play goes on for a part that takes few positions', async () => {
  const onlyDeals = ({ moves }, random) => (moves.length === 0 ? { stdin: String(random(1e9)) } : null);
  expect(await casesOf(corridorWith(''), { count: 150, case: onlyDeals })).toHaveLength(150);
});

test("a part's cases depend neither on the other parts nor on what they do to their copies", async () => {
  const spoil = (game, random) => {
    game.start.col = game.state.col = game.moves.length = 0;
    return { stdin: String(random(1e9)) };
  };
  const draw = (game, random) => ({ stdin: [game.start.col, game.state.col, game.moves, random(50)].join() });
  const rules = await rulesOf(corridorWith(''), {
    checks: { first: { points: 1, count: 200, case: spoil }, second: { points: 1, count: 30, case: draw } },
  });
  const alone = inputsOf(makeCases(rules, ['second']).get('second'));
  expect(alone).toHaveLength(30);
  expect(inputsOf(makeCases(rules, ['first', 'second']).get('second'))).toEqual(alone);
});

describe("the teacher's faults", () => {
  const prepare = async (check: object, members = {}) => {
    const rules = await rulesOf(corridorWith(''), { ...members, checks: { part: { points: 1, ...check } } });
    const [part] = await prepareParts(rules, ['part'], { confinement: {}, timeLimitMs: 60_000 });
    return { rules, part };
  };

  test.each([
    [{ case: ({ state }) => state.nothing.here }, /checks.part.case: Cannot read properties[^]*was dealt as/],
    [{ case: () => 'dd' }, "checks.part.case: it returned 'dd'; it must return { args, stdin, stdout }"],
    [{ case: () => ({ stdIn: 'd' }) }, 'stdIn: is not a known field; did you mean stdin?'],
    [{ case: () => ({ args: [4] }) }, 'args[0]: must be text'],
    [{ case: () => ({ args: ['\0'] }) }, 'holds a NUL character'],
    [{ case: () => Promise.reject(new Error('late')) }, 'it may not be async'],
    [{ case: () => null }, 'The part part has no cases'],
    [{ case: ofMoves }, 'The part part has nothing to compare'],
    [{ case: ({ moves }) => ({ stdout: moves.join('') }) }, 'two different outputs for the same input'],
    [{ case: ofMoves, settings: [{}, { length: 1 }] }, 'checks.part.settings[1]: length: must be a whole'],
    [{ case: ofMoves, driver: 'lost.c' }, 'checks.part.driver: there is no lost.c'],
    [{ case: ofMoves, driver: '.' }, 'checks.part.driver: . is not a file'],
  ])('are each named: %#', async (check, cause) => {
    await expect(prepare(check)).rejects.toThrow(cause);
  });

  test('a missing solution, and a fault in the rules with the moves that reach it', async () => {
    await expect(prepare({ case: ofMoves }, { solution: 'lost.py' })).rejects.toThrow('there is no lost.py');
    const status = ({ col, fell }) => (col === 2 ? 'over' : fell ? 'lost' : 'playing');
    await expect(prepare({ case: ofMoves }, { status })).rejects.toThrow(
      /status: it returned 'over'[^]*after the moves d,d\./,
    );
  });

  test('an endless loop is stopped', () => {
    const loop = () => {
      for (;;);
    };
    expect(() => callModule('checks.part.case', loop, () => '', 0.05)).toThrow(
      'checks.part.case took over 0.05 s',
    );
  });

  test.each([[false], [true], [''], [['wrong']]])('a judge may not return %j', async (answer) => {
    const { rules, part } = await prepare({ case: ofMoves, judge: () => answer });
    expect(() => askJudge(rules, 'part', part.cases[0], 'x')).toThrow('checks.part.judge: it returned');
  });

  test.each([
    [{ case: (game) => ({ ...ofMoves(game), stdout: ' \n' }) }, /prints nothing passes the part part/],
    [{ case: ofMoves, judge: (stdout) => (stdout.includes('?') ? 'No.' : null) }, /prints nothing passes/],
    [{ case: ofMoves, judge: (stdout) => /\d/.exec(stdout)[0] }, /prints nothing will not be marked/],
    [{ case: (game) => ({ ...ofMoves(game), stdout: '0' }) }, /has the same answer/],
    [{ case: (game) => ({ ...ofMoves(game), stdout: game.moves.join('') }) }, /^$/],
    [{ case: ofMoves, judge: (stdout, { moves }) => (moves.length > stdout.length ? 'No.' : null) }, /^$/],
  ])('only a part that is too easy gets a warning: %#', async (check, warning) => {
    const { rules, part } = await prepare(check);
    expect(warningsAbout(rules, part).join()).toMatch(warning);
  });
});
