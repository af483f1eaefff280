import type { Room } from '../../../../src/games/boxed-in/rules/room';
import { parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { hintBoxedIn } from '../../../../src/games/boxed-in/solver/hint';
import { Optimize } from '../../../../src/games/boxed-in/solver/solution';
import { solve } from '../../../../src/games/boxed-in/solver/solve';
import { firstStuckTurn, stuckBoxes } from '../../../../src/games/boxed-in/solver/stuck';
import { fewest, play, randomKeys, randomRoom, seeds, warehouse } from './oracle';

const timeLimitMs = 60_000;

/** Random play in random rooms that could be won. */
const games = seeds(400)
  .map((seed) => ({ seed, start: randomRoom(seed) }))
  .filter(({ start }) => fewest(start, 'moves'))
  .map(({ seed, start }) => {
    const { line, rooms } = play(start, randomKeys(seed, 40));
    return {
      seed,
      start,
      line,
      rooms,
      end: rooms[line.length],
      movesLeft: fewest(rooms[line.length], 'moves'),
    };
  });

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

  test('are found only in lost positions, and at the first turn that has them', () => {
    for (const { seed, start, line, rooms } of games) {
      const turn = rooms.findIndex((room) => stuckBoxes(room).length > 0);
      const stuck = turn < 0 ? null : { turn, boxes: stuckBoxes(rooms[turn]) };
      expect({ seed, stuck: firstStuckTurn(start, line) }).toEqual({ seed, stuck });
      if (stuck) expect({ seed, moves: fewest(rooms[turn], 'moves') }).toEqual({ seed, moves: null });
    }
    expect(games.filter(({ end }) => stuckBoxes(end).length > 0).length).toBeGreaterThan(30);
  });

  test('are found late in a line of a million keys', () => {
    const line = `${'sw'.repeat(499_998)}DDsw`;
    const stuck = firstStuckTurn(parseXsb('.@$--|-----'), line);
    expect(stuck).toEqual({ turn: 999_998, boxes: [{ row: 0, col: 4 }] });
  });
});

describe('hints', () => {
  function follow(start: Room, firstKeys: string, limitMs: number) {
    let game = play(start, firstKeys);
    const promised: (number | undefined)[] = [];
    while (!game.isWon && promised.length < 1_000) {
      const { key, movesLeft } = hintBoxedIn(start, game.line, limitMs);
      if (key === null) break;
      promised.push(movesLeft);
      game = play(start, game.line + key);
    }
    return { isWon: game.isWon, promised };
  }

  test('lead to the win by the fewest moves', () => {
    const winnable = games.filter(({ movesLeft }) => movesLeft);
    expect(winnable.length).toBeGreaterThan(30);
    for (const { seed, start, line, movesLeft } of winnable) {
      const promised = seeds(movesLeft ?? 0).map((done) => (movesLeft ?? 0) - done);
      expect({ seed, ...follow(start, line, timeLimitMs) }).toEqual({ seed, isWon: true, promised });
    }
  });

  test('give the fewest undos for a lost position', () => {
    for (const { seed, start, line, rooms, end } of games.filter(({ movesLeft }) => movesLeft === null)) {
      const { undos = 0, ...hint } = hintBoxedIn(start, line, timeLimitMs);
      expect(hint).toEqual({ status: 'unsolvable', key: null, stuckBoxes: stuckBoxes(end) });
      const canWin = [undos, undos - 1].map((back) => fewest(rooms[line.length - back], 'moves') !== null);
      expect({ seed, canWin }).toEqual({ seed, canWin: [true, false] });
    }
  });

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
    expect(hintBoxedIn(warehouse(256), '', 50)).toEqual({ status: 'gave-up', key: null });
  });

  test('keep to one plan where the fewest moves cannot be found', () => {
    const start = warehouse(33);
    const { keys } = solve(start, { optimize: Optimize.Any, timeLimitMs });
    const { line } = play(start, keys?.slice(0, 15) ?? '');
    const expected = { key: keys?.[15], movesLeft: (keys?.length ?? 0) - 15 };
    expect(hintBoxedIn(start, line, timeLimitMs)).toMatchObject(expected);
  });
});
