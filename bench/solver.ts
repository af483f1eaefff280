// Times the Boxed In solver on one core. Usage: npx tsx bench/solver.ts [SET|all] [LEVELS_FOLDER]
// Counts are compared with optimal.jsonl in that folder, which holds the fewest that a breadth-first search finds.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { SolveStatus } from '../dist/engine/hint';
import { readCollection } from '../dist/games/boxed-in/levels/read';
import { Optimize, type Solution } from '../dist/games/boxed-in/solver/solution';
import { solve } from '../dist/games/boxed-in/solver/solve';
import { Progress, table, type TableCell } from '../dist/platform/cli/terminal';

interface LevelSet {
  readonly name: string;
  readonly file: string;
  readonly optimize: Optimize;
  readonly seconds: number;
}

const SETS: readonly LevelSet[] = [
  { name: 'microban-any', file: 'microban1.txt', optimize: Optimize.Any, seconds: 1 },
  { name: 'microban-moves', file: 'microban1.txt', optimize: Optimize.Moves, seconds: 5 },
  { name: 'microban-pushes', file: 'microban1.txt', optimize: Optimize.Pushes, seconds: 5 },
  { name: 'boxoban', file: 'boxoban-medium-valid-000.txt', optimize: Optimize.Moves, seconds: 5 },
  { name: 'xsokoban', file: 'xsokoban90.xsb', optimize: Optimize.Any, seconds: 3 },
];

const [wanted = 'all', folder = process.env.GRIDREF_TEST_LEVELS ?? '../shared/levels'] =
  process.argv.slice(2);

const Known = z.object({
  file: z.string(),
  index: z.number(),
  minMoves: z.number().nullable(),
  minPushes: z.number().nullable(),
});
const KNOWN = readFileSync(path.join(folder, 'optimal.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => Known.parse(JSON.parse(line)));

/** Undefined where there is nothing to compare. */
function isKnownOptimum({ file, optimize }: LevelSet, index: number, found: Solution): boolean | undefined {
  const known = KNOWN.find((level) => level.file === file && level.index === index);
  if (!known || optimize === Optimize.Any || found.status !== SolveStatus.Solved) return undefined;
  const fewest = optimize === Optimize.Moves ? known.minMoves : known.minPushes;
  return fewest === null ? undefined : found[optimize] === fewest;
}

function measure(set: LevelSet): TableCell[] {
  const { levels } = readCollection(readFileSync(path.join(folder, set.file)));
  const progress = new Progress(set.name);
  const results = levels.map(({ index, room }, done) => {
    const started = performance.now();
    const solution = solve(room, { optimize: set.optimize, timeLimitMs: 1000 * set.seconds });
    const ms = performance.now() - started;
    progress.update(done + 1, levels.length);
    return { ms, status: solution.status, agrees: isKnownOptimum(set, index, solution) };
  });
  progress.clear();
  const count = (status: SolveStatus): number => results.filter((result) => result.status === status).length;
  const checks = results.flatMap(({ agrees }) => agrees ?? []);
  // Every level of these sets can be won.
  if (checks.includes(false) || count(SolveStatus.Unsolvable) > 0) process.exitCode = 1;
  const times = results.map(({ ms }) => ms).sort((one, other) => one - other);
  const mean = times.reduce((sum, ms) => sum + ms, 0) / times.length;
  return [
    set.name,
    set.seconds,
    `${count(SolveStatus.Solved)} of ${levels.length}`,
    count(SolveStatus.Unsolvable),
    checks.length > 0 ? `${checks.filter(Boolean).length} of ${checks.length}` : '',
    ...[mean, times[times.length >> 1]].map((ms) => Math.round(10 * ms) / 10),
    Math.round(process.resourceUsage().maxRSS / 1024),
  ];
}

const chosen = SETS.filter(({ name }) => wanted === 'all' || wanted === name);
if (chosen.length === 0) throw new Error(`Name a set: all, ${SETS.map(({ name }) => name).join(', ')}.`);
const header = [
  'set',
  'limit s',
  'solved',
  'unsolvable',
  'known optimum',
  'mean ms',
  'median ms',
  'peak MB so far',
];
console.log(table(header, chosen.map(measure)));
