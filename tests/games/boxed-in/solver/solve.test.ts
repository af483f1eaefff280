import { parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { Optimize } from '../../../../src/games/boxed-in/solver/solution';
import { solve } from '../../../../src/games/boxed-in/solver/solve';
import { seeds, warehouse } from './oracle';
import { MODES, NO_SOLUTION, testRandomRooms, timeLimitMs } from './random-rooms';

describe('against breadth-first search', () => testRandomRooms(seeds(100)));

describe.each(MODES)('odd rooms, for %s', (optimize) => {
  test.each([
    ['an open edge', '@$-.', 'RR'],
    ['a room that is already won', '@*$', ''],
    ['a spare box in the way', '##-##|##$#-|##@$.', 'R'],
    ['a spare box parked on a dead cell', '@$-|#-#|#$#|#.#', 'RdD'],
    ['a covered target out of reach', '@$.#*', 'R'],
    ['a spare box out of reach', '@$.#$', 'R'],
    ['an empty target out of reach', '@$$.#.', null],
    ['its only box out of reach', '@.#-$-', null],
    ['no target', '@$-', null],
    ['too few boxes', '@$..', null],
    ['a single cell', '+', null],
  ])('%s', (_, xsb, lurd) => {
    const status = lurd === null ? 'unsolvable' : 'solved';
    expect(solve(parseXsb(xsb), { optimize, timeLimitMs })).toMatchObject({ status, lurd });
  });

  test('a room without a person is refused', () => {
    expect(() => solve(parseXsb('$.'), { optimize, timeLimitMs })).toThrow('exactly one person');
  });

  test.each([
    ['time', { timeLimitMs: 0 }],
    ['memory', { timeLimitMs: Infinity, memoryLimitBytes: 2 ** 21 }],
    ['work', { timeLimitMs: Infinity, workLimit: 1e6 }],
  ])('the largest room, full of boxes, gives up when %s runs out', (_, limits) => {
    expect(solve(warehouse(256), { optimize, ...limits })).toEqual({ status: 'gave-up', ...NO_SOLUTION });
  });
});

test('a room with more boxes than can be matched is solved', () => {
  expect(solve(warehouse(48), { optimize: Optimize.Any, timeLimitMs })).toMatchObject({ pushes: 256 });
});

test('the last cell of the largest room is a cell like any other', () => {
  const room = { rows: 256, cols: 256, layout: '5302'.padStart(256 * 256, '0') };
  expect(solve(room, { optimize: Optimize.Moves, timeLimitMs }).lurd).toBe('RR');
});
