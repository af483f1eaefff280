// Marks 1,000 attempts at the example's CHASER task, by a path-finder and by the starter's own strategy.
// The path-finder is a breadth-first search. Each game ends after 200 moves, as in the starters.
// Usage: npx tsx bench/luck.ts
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';
import { readAssignment } from '../dist/course/assignments/read';
import { deal } from '../dist/course/attempts/jobs';
import { scoreOf } from '../dist/course/attempts/marks';
import { pointOf } from '../dist/engine/grid';
import { type Direction, DIRECTIONS } from '../dist/engine/keys';
import { Status } from '../dist/engine/position';
import '../dist/games';
import { Chaser } from '../dist/games/chaser/rules/position';
import { chaseResult, type Ending } from '../dist/games/chaser/task/marks';
import { packagePath } from '../dist/platform/paths';
import type { Game } from '../dist/play/wire';
import { print, quantile } from './support/figures';

type Strategy = (game: Pick<Game, 'rows' | 'cols' | 'board' | 'player' | 'legalMoves'>) => Direction;

const ATTEMPTS = 1_000;
/** The starters leave a game after this many moves, whatever strategy is put into them. */
const MAX_MOVES = 200;
/** In the order of DIRECTIONS. */
const STEPS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
];

/** Breadth-first search as a student would write it. It shares no code with the player that chooses the deals. */
const pathFinder: Strategy = ({ board, player, legalMoves }) => {
  const seen = board.map((line) => Array.from(line, (cell) => cell === '#' || cell === 'P'));
  const queue: { row: number; col: number; first?: Direction }[] = [player];
  for (const { row, col, first } of queue) {
    if (first && board[row][col] === 'T') return first;
    for (const [way, [down, right]] of STEPS.entries()) {
      if (seen[row + down]?.[col + right] ?? true) continue;
      seen[row + down][col + right] = true;
      queue.push({ row: row + down, col: col + right, first: first ?? DIRECTIONS[way] });
    }
  }
  return legalMoves[0];
};

function starterStrategy(): Strategy {
  const source = readFileSync(packagePath('examples/javascript/client.mjs'), 'utf8');
  const strategy = /YOUR STRATEGY.*\n([^]*)\/\/.*End of your strategy/.exec(source)?.[1];
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- the starter is plain JavaScript
  return runInThisContext(`(() => { ${strategy}; return headForNearest; })()`);
}

function play(start: Chaser, strategy: Strategy): Ending {
  let end = start;
  for (let moves = 0; moves < MAX_MOVES && end.status === Status.Playing; moves++) {
    const legalMoves = DIRECTIONS.filter((key) => !end.isBlocked(key));
    const { rows, cols, player } = end;
    const game = { rows, cols, board: end.board(), player: pointOf(player, cols), legalMoves };
    end = end.step(strategy(game)).position;
  }
  return { status: end.status, targets: start.state.targets.length, targetsLeft: end.state.targets.length };
}

const task = readAssignment(readFileSync(packagePath('examples/assignment.yaml'))).tasks.find(
  ({ type }) => type === 'chase',
);
if (!task) throw new Error('The example has no chase task.');
const attempts = Array.from({ length: ATTEMPTS }, () =>
  deal({ task }).map((each) => Chaser.loadDeal(each.deal)),
);

print(
  ['strategy', 'mean %', '5th percentile %', '95th percentile %', 'attempts with full marks'],
  Object.entries({ 'path-finder': pathFinder, starter: starterStrategy() }).map(([name, strategy]) => {
    const marks = attempts.map(
      (games) => (100 * scoreOf(task, chaseResult(games.map((game) => play(game, strategy))))) / task.points,
    );
    const mean = marks.reduce((sum, each) => sum + each, 0) / ATTEMPTS;
    return [
      name,
      mean,
      quantile(marks, 0.05),
      quantile(marks, 0.95),
      marks.filter((each) => each === 100).length,
    ];
  }),
);
