import { Status } from '../../src/engine/position';
import { shortestWin } from '../../src/engine/search';

/** A walk on the numbers up to `most`: `w` doubles, `d` adds one, and 13 loses. */
function walk(at: number, goal: number, most = 1_000) {
  return {
    identity: String(at),
    movesToTry: () => ['w', 'a', 's', 'd'],
    status: at === goal ? Status.Won : at === 13 ? Status.Lost : Status.Playing,
    step: (key: string) => ({
      position: walk(Math.min(most, { w: 2 * at, d: at + 1 }[key] ?? at), goal, most),
    }),
  };
}

const UNHURRIED = { isOutOfTime: () => false };

test.each([
  [3, 3, 'solved', ''],
  [3, 25, 'solved', 'wwwd'],
  [12, 14, 'unsolvable', ''],
  [13, 14, 'unsolvable', ''],
])('from %i to %i is %s', (from, goal, status, keys) => {
  expect(shortestWin(walk(from, goal), UNHURRIED)).toEqual({ status, keys: [...keys] });
});

test('gives up at each of its limits', () => {
  const endless = walk(20, 0, Number.MAX_SAFE_INTEGER);
  for (const limits of [{ isOutOfTime: () => true }, { ...UNHURRIED, maxPositions: 100 }, UNHURRIED]) {
    expect(shortestWin(endless, limits).status).toBe('gave-up');
  }
});
