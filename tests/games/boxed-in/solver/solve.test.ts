import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readCollection } from '../../../../src/games/boxed-in/levels/read';
import { parseLurd } from '../../../../src/games/boxed-in/rules/notation';
import type { Room } from '../../../../src/games/boxed-in/rules/room';
import { parseXsb } from '../../../../src/games/boxed-in/rules/xsb';
import { Board } from '../../../../src/games/boxed-in/solver/board';
import { Budget } from '../../../../src/games/boxed-in/solver/budget';
import { Maze } from '../../../../src/games/boxed-in/solver/maze';
import { greedySearches } from '../../../../src/games/boxed-in/solver/portfolio';
import { deadlockTestFor } from '../../../../src/games/boxed-in/solver/pruning/deadlocks';
import { Reach } from '../../../../src/games/boxed-in/solver/reach';
import { SearchContext } from '../../../../src/games/boxed-in/solver/search-context';
import { Optimize } from '../../../../src/games/boxed-in/solver/solution';
import { keysFor, solve } from '../../../../src/games/boxed-in/solver/solve';
import { readJsonLines } from '../../../support/files';
import { describeWithLevels, LEVELS_DIR } from '../../../support/needs';
import { fewest, play, randomRoom, seeds, warehouse } from './oracle';

const timeLimitMs = 60_000;
const MODES = Object.values(Optimize);
const NO_SOLUTION = { lurd: null, keys: null, moves: null, pushes: null, optimal: false };

function contextOf(room: Room) {
  return new SearchContext(new Maze(room), new Budget({ timeLimitMs }));
}

describe('against breadth-first search on random rooms', () => {
  const cases = seeds(500).map((seed) => {
    const room = randomRoom(seed);
    const moves = fewest(room, 'moves');
    return { seed, room, moves, pushes: moves === null ? null : fewest(room, 'pushes') };
  });
  const searched = cases.filter(({ room, moves }) => moves !== 0 && !new Maze(room).isUnsolvable);

  test('the rooms are a fair mix', () => {
    const won = cases.filter(({ moves }) => moves);
    expect(won.length).toBeGreaterThan(100);
    expect(won.filter(({ room }) => new Maze(room).spare > 0).length).toBeGreaterThan(30);
    expect(searched.length - won.length).toBeGreaterThan(100);
  });

  test.each(MODES)('%s', (optimize) => {
    for (const { seed, room, ...least } of cases) {
      const solution = solve(room, { optimize, timeLimitMs });
      if (least.moves === null) {
        expect({ seed, ...solution }).toEqual({ seed, status: 'unsolvable', ...NO_SOLUTION });
        continue;
      }
      const { line, pushes, isWon } = play(room, solution.keys ?? '');
      expect({ seed, isWon, ...solution }).toMatchObject({ seed, isWon: true, moves: line.length, pushes });
      expect(parseLurd(solution.lurd ?? '').join('')).toBe(solution.keys);
      if (optimize === Optimize.Any) continue;
      expect({ seed, ...solution }).toMatchObject({ seed, optimal: true, [optimize]: least[optimize] });
    }
  });

  // In `solve`, the exact search ends rooms this small before these get a turn.
  test.each([0, 1, 2, 3])('greedy search %i, run alone', (entrant) => {
    for (const { seed, room, moves } of searched) {
      const context = contextOf(room);
      const search = greedySearches(context, deadlockTestFor(context)).at(entrant)?.search;
      if (!search) continue;
      let verdict = search.step();
      while (verdict === undefined) verdict = search.step();
      const isWon = verdict && play(room, keysFor(context.maze, verdict, context.budget)).isWon;
      expect({ seed, isWon }).toEqual({ seed, isWon: moves === null ? null : true });
    }
  });

  test('deadlock tests condemn only lost positions', () => {
    const condemned = searched.filter(({ room }) => {
      const context = contextOf(room);
      const board = new Board(context.maze);
      const reach = new Reach(context.maze, context.budget);
      reach.explore(board.cells, board.person);
      const isLost = deadlockTestFor(context);
      return context.maze.boxes.some((box) => isLost(board, reach, box));
    });
    expect(condemned.length).toBeGreaterThan(100);
    expect(condemned.filter(({ moves }) => moves !== null)).toEqual([]);
  });
});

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
    ['time', { timeLimitMs: 50 }],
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
