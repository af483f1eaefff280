// Times the level generator on one core. Usage: npx tsx bench/generator.ts
// Each row makes one level from each of many seeds, and gives the median and the worst time.
import { generateLevel, type GeneratorSettings } from '../dist/games/boxed-in/generator/generate';
import { table } from '../dist/platform/cli/terminal';
import { Refusal } from '../dist/platform/errors';

const CASES: readonly (GeneratorSettings & { seeds: number })[] = [
  { rows: 8, cols: 8, boxes: 2, minMoves: 15, maxMoves: 30, seeds: 500 },
  { rows: 10, cols: 10, boxes: 3, minMoves: 30, maxMoves: 50, seeds: 100 },
  { rows: 10, cols: 10, boxes: 3, minMoves: 75, maxMoves: 75, seeds: 20 },
  { rows: 12, cols: 12, boxes: 6, minMoves: 60, maxMoves: 100, seeds: 10 },
  { rows: 20, cols: 20, boxes: 4, minMoves: 100, maxMoves: 150, seeds: 10 },
  { rows: 6, cols: 6, boxes: 2, minMoves: 300, maxMoves: 400, seeds: 3 },
];

function attempt(settings: GeneratorSettings, seed: number): { ms: number; layout?: string } {
  const started = performance.now();
  try {
    const { layout } = generateLevel(settings, { seed }).room;
    return { ms: performance.now() - started, layout };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ms: performance.now() - started };
  }
}

const rows = CASES.map(({ seeds, ...settings }) => {
  const results = Array.from({ length: seeds }, (_, seed) => attempt(settings, seed));
  const times = results.map(({ ms }) => Math.round(10 * ms) / 10).sort((a, b) => a - b);
  const layouts = results.flatMap(({ layout }) => layout ?? []);
  const room = [
    `${settings.rows} × ${settings.cols}`,
    settings.boxes,
    `${settings.minMoves} to ${settings.maxMoves}`,
  ];
  return [...room, seeds, new Set(layouts).size, seeds - layouts.length, times[seeds >> 1], times[seeds - 1]];
});
console.log(
  table(['size', 'boxes', 'moves', 'seeds', 'different', 'refused', 'median ms', 'worst ms'], rows),
);
