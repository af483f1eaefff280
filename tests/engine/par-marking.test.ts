import { parResult, parScore } from '../../src/engine/par-marking';

const won = (turn: number, par: number | null) => ({ status: 'won', turn, par });

test.each([
  ['a win at par', [won(4, 4)], 10],
  ['a win that beats par', [won(2, 4)], 10],
  ['a win in twice par', [won(8, 4)], 7.5],
  ['a long win, which a short one does not make up for', [won(8, 4), won(2, 4)], 8.75],
  ['a win with no par', [won(99, null)], 10],
  ['one win of two', [won(4, 4), { status: 'playing', turn: 1, par: 4 }], 5],
])('with half of 10 points for efficiency, the marks for %s', (_what, games, marks) => {
  expect(parScore({ points: 10, efficiency: 0.5 }, parResult(games))).toBe(marks);
});
