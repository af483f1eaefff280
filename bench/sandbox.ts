// Times the marking commands from start to exit, with and without --sandbox, turn and turn about.
// The CPU time is that of gridref and all that it starts. Other work on the machine changes it less than the clock.
// Each marks a correct program, and the figures are medians. Usage: npx tsx bench/sandbox.ts [SECONDS] [COMMAND]
import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { median, print, printMachine } from './support/figures';
import { main } from './support/main';

/** For each command, after which no further pair of runs starts. */
const SECONDS = Number(process.argv.at(2) ?? 12);
/** Part of a command's name. */
const ONLY = process.argv.at(3) ?? '';
const ROOT = path.join(__dirname, '..');
const CLI = path.join(ROOT, 'dist/app/main.js');
const FILES = [
  'examples/javascript/client.mjs',
  'tests/e2e/check-boxed-in/programs/plain.c',
  'tests/e2e/check-chaser/programs/chaser.c',
  'tests/e2e/check-chaser/programs/display.h',
];
const SETTINGS = ['{rows}', '{cols}', '{obstacles}', '{targets}', '{energy}'];

const COMMANDS: [name: string, options: string[], program: string[]][] = [
  [
    'grade',
    ['grade', path.join(ROOT, 'examples/assignment.yaml'), '--seed', '1'],
    [process.execPath, 'client.mjs'],
  ],
  ['check boxed-in', ['check', 'boxed-in'], ['plain.c']],
  ['check chaser', ['check', 'chaser'], ['./chaser', ...SETTINGS]],
];

const TICKS_PER_SECOND = 100;

interface Run {
  readonly score: number;
  /** Both in seconds. */
  readonly clock: number;
  readonly cpu: number;
}

const run = promisify(execFile);

/** That of every process that has ended and been waited for, from this one down. */
function cpuSecondsOfChildren(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

async function measure(cwd: string, args: string[]): Promise<Run> {
  const cpuBefore = cpuSecondsOfChildren();
  const startedAt = performance.now();
  const { stdout } = await run(process.execPath, [CLI, ...args], { cwd });
  return {
    score: Number(/([\d.]+) out of \d+\n$/.exec(stdout)?.[1]),
    clock: (performance.now() - startedAt) / 1000,
    cpu: cpuSecondsOfChildren() - cpuBefore,
  };
}

/** The score, the pairs of runs, and for each kind of time its median and the median of what the sandbox adds. */
async function compare(cwd: string, options: string[], program: string[]): Promise<number[]> {
  const pairs: [plain: Run, sandboxed: Run][] = [];
  const until = performance.now() + SECONDS * 1000;
  while (performance.now() < until) {
    pairs.push([
      await measure(cwd, [...options, '--', ...program]),
      await measure(cwd, [...options, '--sandbox', '--', ...program]),
    ]);
  }
  const scores = [...new Set(pairs.flat().map(({ score }) => score))];
  if (scores.length > 1 || !(scores[0] > 0)) throw new Error(`The scores were ${scores.join(', ')}.`);
  const times = (['clock', 'cpu'] as const).flatMap((time) => [
    median(pairs.map(([plain]) => plain[time])),
    median(pairs.map(([plain, sandboxed]) => sandboxed[time] - plain[time])),
  ]);
  return [scores[0], pairs.length, ...times];
}

main(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
  try {
    const cwd = path.join(folder, 'submission');
    mkdirSync(cwd);
    for (const file of FILES) copyFileSync(path.join(ROOT, file), path.join(cwd, path.basename(file)));
    await run('cc', ['chaser.c', '-o', 'chaser'], { cwd });
    const rows = [];
    for (const [name, options, program] of COMMANDS) {
      if (name.includes(ONLY)) rows.push([name, ...(await compare(cwd, options, program))]);
    }
    printMachine();
    print(['command', 'score', 'pairs', 'clock s', 'sandbox adds', 'CPU s', 'sandbox adds'], rows);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
