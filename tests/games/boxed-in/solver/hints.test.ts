import { parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { hintBoxedIn } from '../../../../src/games/boxed-in/solver/hint';
import { Optimize } from '../../../../src/games/boxed-in/solver/solution';
import { solve } from '../../../../src/games/boxed-in/solver/solve';
import { firstStuckTurn, stuckBoxes } from '../../../../src/games/boxed-in/solver/stuck';
import { play, seeds, warehouse } from './oracle';
import { testRandomPlay } from './random-play';

const timeLimitMs = 60_000;

describe('after random play', () => testRandomPlay(seeds(100)));

describe('stuck boxes', () => {
  test.each([
    ['a box in a corner', '$--|-@.', [{ row: 0, col: 0 }]],
    ['a box on an edge that has no target', '-$--|-@.-', [{ row: 0, col: 1 }]],
    ['a box frozen by one on a target', '-$*.|@---', [{ row: 0, col: 1 }]],
    ['a box out of reach', '@.#-$-', [{ row: 0, col: 4 }]],
    ['a spare box in a corner', '$---|@$.-', []],
    ['boxes frozen on targets', '-**-|@$.-', []],
    ['no box to blame', '@$..', []],
  ])('%s', (_, xsb, boxes) => {
    expect(stuckBoxes(parseXsb(xsb))).toEqual(boxes);
  });

  test('one more than can be spared are all named', () => {
    expect(stuckBoxes(parseXsb('$--$|-@.-'))).toHaveLength(2);
  });

  test('are found late in a line of a million keys', () => {
    const line = `${'sw'.repeat(499_998)}DDsw`;
    const stuck = firstStuckTurn(parseXsb('.@$--|-----'), line);
    expect(stuck).toEqual({ turn: 999_998, boxes: [{ row: 0, col: 4 }] });
  });
});

describe('hints', () => {
  test('give no undos in a room that never could be won', () => {
    const hint = hintBoxedIn(parseXsb('@$-..'), 'D', timeLimitMs);
    expect(hint).toEqual({ status: 'unsolvable', key: null, stuckBoxes: [] });
  });

  test('have no key for a game that is won', () => {
    expect(hintBoxedIn(parseXsb('@$.'), 'D', timeLimitMs)).toEqual({
      status: 'solved',
      key: null,
      movesLeft: 0,
    });
  });

  test('give up on a room that is too much for the time', () => {
    expect(hintBoxedIn(warehouse(256), '', 0)).toEqual({ status: 'gave-up', key: null });
  });

  test('keep to one plan where the fewest moves cannot be found', () => {
    const start = warehouse(33);
    const { keys } = solve(start, { optimize: Optimize.Any, timeLimitMs });
    const { line } = play(start, keys?.slice(0, 15) ?? '');
    const expected = { key: keys?.[15], movesLeft: (keys?.length ?? 0) - 15 };
    expect(hintBoxedIn(start, line, timeLimitMs)).toMatchObject(expected);
  });
});
