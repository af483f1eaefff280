// Times `gridref check boxed-in` from start to exit, on right programs and on ones that hang.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { table } from '../dist/platform/cli/terminal';

const RUNS = 3;
const CLI = path.join(__dirname, '../dist/app/main.js');
const PROGRAMS = path.join(__dirname, '../tests/e2e/check-boxed-in/programs');

function read(name: string): string {
  return readFileSync(path.join(PROGRAMS, name), 'utf8');
}

function inEveryFunction(code: string): string {
  return read('plain.c').replace(/^(void|int) [A-Z]\w+\(.*\{$/gm, `$& ${code}`);
}

function time(file: string): { seconds: number; score: string } {
  const startedAt = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, 'check', 'boxed-in', file], {
    encoding: 'utf8',
  });
  const score = /(\d+) out of 100\n$/.exec(stdout)?.[1];
  if (score === undefined) throw new Error(`There was no report: ${stderr}`);
  return { seconds: (performance.now() - startedAt) / 1000, score };
}

const programs: [name: string, source: string, targetSeconds: number][] = [
  ['right: the functions alone', read('plain.c'), 3],
  ['right: a whole game', read('visual-studio.c'), 3],
  ['every function loops', inEveryFunction('for (;;);'), 10],
  ['every function prints without end', inEveryFunction('for (;;) puts("#");'), 10],
  ['every function sleeps', inEveryFunction('for (;;) sleep(1);'), 10],
];

const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
try {
  const file = path.join(folder, 'project2.c');
  const rows = programs.map(([name, source, target]) => {
    writeFileSync(file, source);
    const runs = Array.from({ length: RUNS }, () => time(file)).sort((a, b) => a.seconds - b.seconds);
    const [median, slowest] = [runs[Math.floor(RUNS / 2)], runs[RUNS - 1]];
    return [name, median.score, median.seconds.toFixed(2), slowest.seconds.toFixed(2), target];
  });
  process.stdout.write(table(['program', 'score', 'median s', 'slowest s', 'target s'], rows));
} finally {
  rmSync(folder, { recursive: true });
}
