// Times the marking commands from start to exit, with and without --sandbox, turn and turn about.
import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { median, print, timed } from './support/figures';
import { main } from './support/main';

const RUNS = Number(process.argv.at(2) ?? 7);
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

const run = promisify(execFile);

async function compare(cwd: string, options: string[], program: string[]): Promise<number[]> {
  const seconds: number[][] = [[], []];
  const scores = new Set<string | undefined>();
  for (let round = 0; round < RUNS; round++) {
    for (const [index, flags] of [[], ['--sandbox']].entries()) {
      const ms = await timed(async () => {
        const { stdout } = await run(process.execPath, [CLI, ...options, ...flags, '--', ...program], {
          cwd,
        });
        scores.add(/([\d.]+) out of \d+\n$/.exec(stdout)?.[1]);
      });
      seconds[index].push(ms / 1000);
    }
  }
  if (scores.size > 1) throw new Error(`The scores differ: ${[...scores].join(', ')}.`);
  const [plain, sandboxed] = seconds.map(median);
  return [Number([...scores][0]), plain, sandboxed, sandboxed - plain];
}

main(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
  try {
    const cwd = path.join(folder, 'submission');
    mkdirSync(cwd);
    for (const file of FILES) copyFileSync(path.join(ROOT, file), path.join(cwd, path.basename(file)));
    await run('cc', ['chaser.c', '-o', 'chaser'], { cwd });
    for (const [name, options, program] of COMMANDS) {
      if (!name.includes(ONLY)) continue;
      const figures = await compare(cwd, options, program);
      print(['command', 'score', 'median s', 'with --sandbox', 'added s'], [[name, ...figures]]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});
