// Plays the same seeds with both CHASER players, and times fair deals. Usage: npx tsx bench/chaser-player.ts
import { randomBytes } from 'node:crypto';
import { Status } from '../dist/engine/position';
import { findFairDeal } from '../dist/games/chaser/player/fair-deal';
import { nearestMove } from '../dist/games/chaser/player/naive-players';
import { playOut, viewOf } from '../dist/games/chaser/player/play-out';
import { referenceMove } from '../dist/games/chaser/player/player';
import { type ChaserSettings, dealChaser } from '../dist/games/chaser/rules/deal';
import { table } from '../dist/platform/cli/terminal';

const CASES: readonly [name: string, settings: ChaserSettings, seeds: number][] = [
  ['default, energy 5', { energy: 5 }, 20_000],
  ['default, energy 20', {}, 5_000],
  ['16 × 16, 4 targets, energy 12', { rows: 16, cols: 16, obstacles: 30, targets: 4, energy: 12 }, 5_000],
];
const DEALS = 5_000;
const BIG_BOARD_MOVES = 200;

const rows = CASES.map(([name, settings, seeds]) => {
  const deals = Array.from({ length: seeds }, (_, seed) => dealChaser(settings, { seed }));
  const [nearest, reference] = [nearestMove, referenceMove].map((strategy) =>
    deals.map((deal) => playOut(deal, strategy).status === Status.Won),
  );
  const rate = (wins: boolean[]): string => `${((100 * wins.filter(Boolean).length) / seeds).toFixed(1)}%`;
  const alone = (wins: boolean[], other: boolean[]): number =>
    wins.filter((won, seed) => won && !other[seed]).length;
  return [name, seeds, rate(nearest), rate(reference), alone(nearest, reference), alone(reference, nearest)];
});
console.log(
  table(['board', 'seeds', 'nearest', 'reference', 'only nearest won', 'only reference won'], rows),
);

function meanMs(times: number, work: () => unknown): string {
  const started = performance.now();
  for (let done = 0; done < times; done++) work();
  return ((performance.now() - started) / times).toFixed(2);
}

const secret = (): { secret: string } => ({ secret: randomBytes(32).toString('hex') });
console.log(`A fair deal at energy 5: ${meanMs(DEALS, () => findFairDeal({ energy: 5 }, secret))} ms`);

const big = dealChaser({ rows: 256, cols: 256, obstacles: 9_000, targets: 1_000 }, { seed: 1 });
const view = viewOf(big);
console.log(
  `A move on 256 × 256 with 1,000 targets: ${meanMs(BIG_BOARD_MOVES, () => referenceMove(view))} ms`,
);
