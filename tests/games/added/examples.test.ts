// The example games' own rules. tests/games/every-game*.ts checks what they share with every game.
import { seededRandom } from '../../support/random';

const [game2048, connectFour, minesweeper] = ['2048', 'connect-four', 'minesweeper'].map((kind) =>
  jest.requireActual(`../../../examples/games/${kind}.js`),
);

function randomFrom(seed: number) {
  const { between } = seededRandom(seed);
  return (n: number) => between(0, n - 1);
}

describe('2048', () => {
  const gridOf = (rows: string) => rows.split('/').map((row) => Array.from(row, Number));
  const stateOf = (rows: string, goal = 2048) => ({ grid: gridOf(rows), score: 0, goal });
  /** The new tile is a 2, on the last empty cell. */
  const last = (n: number) => n - 1;

  test.each([
    ['a', '2222/2240/2024/0000', '4400/4400/4400/0002', 16],
    ['d', '2220/4220/2424/0000', '0024/0044/2424/0002', 8],
    ['w', '2000/2400/2000/0400', '4800/2000/0000/0002', 12],
    ['s', '2000/2400/2000/0400', '0000/0000/2000/4802', 12],
  ])('%s slides %s to %s, for %d points', (key, before, after, score) => {
    expect(game2048.step(stateOf(before), key, last)).toMatchObject({ grid: gridOf(after), score });
  });

  test('a key that moves no tile is blocked', () => {
    expect(game2048.step(stateOf('24/00'), 'w', last)).toBeNull();
  });

  test.each([
    ['24/42', 16, 'lost'],
    ['24/28', 16, 'playing'],
    ['24/48', 8, 'won'],
  ])('%s with the goal %d is %s', (rows, goal, status) => {
    expect(game2048.status(stateOf(rows, goal))).toBe(status);
  });
});

describe('Minesweeper', () => {
  const after = (...actions: string[]) =>
    actions.reduce(minesweeper.step, {
      rows: 3,
      cols: 4,
      mines: [3, 11],
      spare: 0,
      seen: Array(12).fill('#'),
    });

  test('a cell that no mine touches opens its neighbours', () => {
    const state = after('flag 0 1', 'flag 0 3', 'open 0 0');
    expect(minesweeper.scene(state)).toEqual({
      board: ['...F', '...#', '...#'],
      labels: ['1', '2', '1'].map((text, row) => ({ row, col: 2, text })),
    });
    expect(minesweeper.actions(state)).toEqual(['flag 0 3', 'open 1 3', 'flag 1 3', 'open 2 3', 'flag 2 3']);
    expect([minesweeper.status(state), minesweeper.score(state)]).toEqual(['playing', 9]);
  });

  test.each([
    ['open 1 3', 'won', 10],
    ['open 2 3', 'lost', 9],
  ])('after %s it is %s', (action, status, score) => {
    const state = after('open 0 0', action);
    expect([minesweeper.status(state), minesweeper.score(state)]).toEqual([status, score]);
  });

  test('the first cell is safe, even if it is the only one', () => {
    for (const action of ['open 0 0', 'open 0 1', 'open 1 0', 'open 1 1']) {
      const state = minesweeper.deal({ rows: 2, cols: 2, mines: 3 }, randomFrom(1));
      expect(minesweeper.status(minesweeper.step(state, action))).toBe('won');
    }
  });

  test('the largest field offers as many actions as a game may', () => {
    const { rows, cols } = minesweeper.settings;
    const state = minesweeper.deal({ rows: rows.max, cols: cols.max, mines: 1 }, randomFrom(1));
    expect(minesweeper.actions(state)).toHaveLength(1_000);
  });
});

describe('Connect Four', () => {
  const after = (columns: string, size = { rows: 6, cols: 7 }) =>
    [...columns].reduce(connectFour.step, connectFour.deal(size));

  test.each([
    ['across', '0011332', 'won'],
    ['up', '01012161', 'lost'],
    ['up to the right', '01122323363', 'won'],
    ['up to the left', '65544343303', 'won'],
    ['with a gap', '0011334', 'playing'],
  ])('four %s: after %s it is %s', (_line, columns, status) => {
    expect(connectFour.status(after(columns))).toBe(status);
  });

  test('a full column is no action, and a full board is a draw', () => {
    expect(connectFour.actions(after('333333'))).toEqual([...'012456']);
    expect(connectFour.status(after('0101101023233232', { rows: 4, cols: 4 }))).toBe('draw');
  });

  test.each([
    ['greedy', 'wins before it blocks', '0101216', '1'],
    ['greedy', 'blocks', '01010', '0'],
    ['minimax', 'wins before it blocks', '0101216', '1'],
    ['minimax', 'stops a line that would be open at both ends', '223', '14'],
  ])('%s %s', (name, _what, columns, good) => {
    const choose = (seed: number) => connectFour.opponents[name](after(columns), randomFrom(seed));
    expect(new Set([1, 2, 3, 4, 5, 6].map(choose))).toEqual(new Set(good));
  });
});
