import { parseLurd } from '../../../../src/games/boxed-in/rules/notation';
import type { Room } from '../../../../src/games/boxed-in/rules/room';
import { Board } from '../../../../src/games/boxed-in/solver/board';
import { Budget } from '../../../../src/games/boxed-in/solver/budget';
import { Maze } from '../../../../src/games/boxed-in/solver/maze';
import { greedySearches } from '../../../../src/games/boxed-in/solver/portfolio';
import { deadlockTestFor } from '../../../../src/games/boxed-in/solver/pruning/deadlocks';
import { Reach } from '../../../../src/games/boxed-in/solver/reach';
import { SearchContext } from '../../../../src/games/boxed-in/solver/search-context';
import { Optimize } from '../../../../src/games/boxed-in/solver/solution';
import { keysFor, solve } from '../../../../src/games/boxed-in/solver/solve';
import { fewest, play, randomRoom } from './oracle';

export const timeLimitMs = 60_000;
export const MODES = Object.values(Optimize);
export const NO_SOLUTION = { lurd: null, keys: null, moves: null, pushes: null, optimal: false };

function contextOf(room: Room) {
  return new SearchContext(new Maze(room), new Budget({ timeLimitMs }));
}

/** Declares tests of the solver against breadth-first search, on the random room of each seed. */
export function testRandomRooms(roomSeeds: number[]) {
  const cases = roomSeeds.map((seed) => {
    const room = randomRoom(seed);
    const moves = fewest(room, 'moves');
    return { seed, room, moves, pushes: moves === null ? null : fewest(room, 'pushes') };
  });
  const searched = cases.filter(({ room, moves }) => moves !== 0 && !new Maze(room).isUnsolvable);

  test('the rooms are a fair mix', () => {
    const won = cases.filter(({ moves }) => moves);
    expect(won.length).toBeGreaterThan(cases.length / 5);
    expect(won.filter(({ room }) => new Maze(room).spare > 0).length).toBeGreaterThan(cases.length / 20);
    expect(searched.length - won.length).toBeGreaterThan(cases.length / 5);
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
    expect(condemned.length).toBeGreaterThan(cases.length / 5);
    expect(condemned.filter(({ moves }) => moves !== null)).toEqual([]);
  });
}
