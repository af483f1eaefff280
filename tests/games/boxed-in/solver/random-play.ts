import type { Room } from '../../../../src/games/boxed-in/rules/room';
import { hintBoxedIn } from '../../../../src/games/boxed-in/solver/hint';
import { firstStuckTurn, stuckBoxes } from '../../../../src/games/boxed-in/solver/stuck';
import { fewest, play, randomKeys, randomRoom, seeds } from './oracle';

const timeLimitMs = 60_000;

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

/** Declares tests of hints and stuck boxes against breadth-first search, after random play in each seed's room. */
export function testRandomPlay(roomSeeds: number[]) {
  const games = roomSeeds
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

  test('stuck boxes are found only in lost positions, and at the first turn that has them', () => {
    for (const { seed, start, line, rooms } of games) {
      const turn = rooms.findIndex((room) => stuckBoxes(room).length > 0);
      const stuck = turn < 0 ? null : { turn, boxes: stuckBoxes(rooms[turn]) };
      expect({ seed, stuck: firstStuckTurn(start, line) }).toEqual({ seed, stuck });
      if (stuck) expect({ seed, moves: fewest(rooms[turn], 'moves') }).toEqual({ seed, moves: null });
    }
    expect(games.filter(({ end }) => stuckBoxes(end).length > 0).length).toBeGreaterThan(
      roomSeeds.length / 20,
    );
  });

  test('hints lead to the win by the fewest moves', () => {
    const winnable = games.filter(({ movesLeft }) => movesLeft);
    expect(winnable.length).toBeGreaterThan(roomSeeds.length / 20);
    for (const { seed, start, line, movesLeft } of winnable) {
      const promised = seeds(movesLeft ?? 0).map((done) => (movesLeft ?? 0) - done);
      expect({ seed, ...follow(start, line, timeLimitMs) }).toEqual({ seed, isWon: true, promised });
    }
  });

  test('hints give the fewest undos for a lost position', () => {
    for (const { seed, start, line, rooms, end } of games.filter(({ movesLeft }) => movesLeft === null)) {
      const { undos = 0, ...hint } = hintBoxedIn(start, line, timeLimitMs);
      expect(hint).toEqual({ status: 'unsolvable', key: null, stuckBoxes: stuckBoxes(end) });
      const canWin = [undos, undos - 1].map((back) => fewest(rooms[line.length - back], 'moves') !== null);
      expect({ seed, canWin }).toEqual({ seed, canWin: [true, false] });
    }
  });
}
