import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readCollection } from '../../../../src/games/boxed-in/levels/read';
import { parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { Optimize } from '../../../../src/games/boxed-in/solver/solution';
import { solve } from '../../../../src/games/boxed-in/solver/solve';
import { readJsonLines } from '../../../support/files';
import { describeWithLevels, LEVELS_DIR } from '../../../support/needs';
import { play, seeds } from './oracle';
import { testRandomPlay } from './random-play';
import { testRandomRooms, timeLimitMs } from './random-rooms';

describe('against breadth-first search', () => testRandomRooms(seeds(500).slice(100)));

describe('after random play', () => testRandomPlay(seeds(400).slice(100)));

describeWithLevels('real levels', () => {
  test('have their known optimal counts', () => {
    const known = readJsonLines(path.join(LEVELS_DIR, 'optimal.jsonl')).slice(0, 70);
    for (const { board, index, minMoves, minPushes } of known) {
      const { moves } = solve(parseXsb(board), { optimize: Optimize.Moves, timeLimitMs });
      const { pushes } = solve(parseXsb(board), { optimize: Optimize.Pushes, timeLimitMs });
      expect([index, moves, pushes]).toEqual([index, minMoves, minPushes]);
    }
  });

  test('with many boxes are solved, the same way each time', () => {
    const { levels } = readCollection(readFileSync(path.join(LEVELS_DIR, 'xsokoban90.xsb')));
    for (const { room } of levels.slice(0, 3)) {
      const solution = solve(room, { optimize: Optimize.Any, timeLimitMs });
      expect(play(room, solution.keys ?? '').isWon).toBe(true);
      expect(solve(room, { optimize: Optimize.Any, timeLimitMs })).toEqual(solution);
    }
  });
});
