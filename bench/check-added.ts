// Times `gridref check` of the example games in the sandbox, from start to exit, and watches its memory over a class.
// Each time includes making the cases and trying the solution on them. Usage: npx tsx bench/check-added.ts [RUNS] [CLASS]
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PEAK_HEADINGS, watchCommand, type Watched } from './support/command';
import { median, print } from './support/figures';
import { main } from './support/main';

const RUNS = Number(process.argv[2] ?? 3);
const CLASS_SIZE = Number(process.argv[3] ?? 200);
const GAMES = path.join(__dirname, '../examples/games');

function read(name: string): string {
  return readFileSync(path.join(GAMES, 'checks', name), 'utf8');
}

const RIGHT_C = read('connect-four/solution.c');
const HAND_INS = [
  { name: 'C, right', game: 'connect-four', files: { 'game.c': RIGHT_C }, score: 50, target: 5 },
  {
    name: 'Python, right',
    game: 'minesweeper',
    files: { 'game.py': read('minesweeper/minesweeper.py') },
    score: 30,
    target: 30,
  },
  {
    name: 'Java, right',
    game: '2048',
    files: { 'Row.java': read('2048/solution/Row.java'), 'Board.java': read('2048/solution/Board.java') },
    score: 30,
    target: 30,
  },
  {
    name: 'C, loops on every case',
    game: 'connect-four',
    files: { 'game.c': RIGHT_C.replace(/^(void|int) \w+\(.*\{$/gm, '$& for (;;);') },
    score: 0,
    target: 20,
  },
  {
    name: 'Python, loops on every case',
    game: 'minesweeper',
    files: { 'game.py': 'while True: pass\n' },
    score: 0,
    target: 20,
  },
];
const CLASS = [
  { source: RIGHT_C, score: 50 },
  { source: RIGHT_C.replace('? DRAW', '? PLAYING'), score: 25 },
];

function write(folder: string, files: Readonly<Record<string, string | undefined>>): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, text = ''] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
}

function check(game: string, cwd: string, ...options: string[]): Promise<Watched> {
  return watchCommand(
    ['check', game, '--game', path.join(GAMES, `${game}.js`), '--sandbox', ...options],
    cwd,
  );
}

async function timeHandIns(folder: string): Promise<void> {
  const rows = [];
  for (const { name, game, files, score, target } of HAND_INS) {
    write(path.join(folder, name), files);
    const times: number[] = [];
    while (times.length < RUNS) {
      const { stdout, seconds } = await check(game, path.join(folder, name));
      if (!stdout.includes(`: ${score} out of`)) {
        throw new Error(`The mark for "${name}" is wrong:\n${stdout}`);
      }
      times.push(seconds);
    }
    rows.push([name, median(times), Math.max(...times), target]);
  }
  print(['hand-in', 'median s', 'slowest s', 'target s'], rows);
}

async function watchClass(folder: string): Promise<void> {
  const students = Array.from({ length: CLASS_SIZE }, (_, at) => ({
    id: `s${at}`,
    ...CLASS[at % CLASS.length],
  }));
  for (const { id, source } of students) {
    write(path.join(folder, 'class', id), { 'game.c': `${source}// ${id}\n` });
  }
  const { stdout, seconds, peaks } = await check('connect-four', folder, '--each', 'class', '--jobs', '2');
  const wrong = students.find(({ id, score }) => !stdout.includes(`\n${id},${score},`));
  if (wrong) throw new Error(`The mark for ${wrong.id} is wrong:\n${stdout}`);
  print(
    ['hand-ins', 'seconds', 'seconds each', ...PEAK_HEADINGS],
    [[CLASS_SIZE, seconds, seconds / CLASS_SIZE, ...peaks]],
  );
}

main(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
  try {
    if (RUNS > 0) await timeHandIns(folder);
    if (CLASS_SIZE > 0) await watchClass(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
