// npx tsx bench/busy-machine.ts [COUNT=20] [COMMAND=all] [JOBS=8]
// Marks COUNT right and COUNT faulty programs with each marking command (boxed-in, chaser or grade), first one at a
// time and then JOBS at a time. Each must get its idle mark or be not marked. Run it on a machine that is otherwise idle.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { SETTING_NAMES } from '../dist/games/chaser/checker/run';
import { SAMPLES } from '../tests/e2e/check-boxed-in/samples';
import { print } from './support/figures';
import { main } from './support/main';

type HandIn = Readonly<Record<string, string | Buffer>>;

interface Class {
  readonly right: readonly HandIn[];
  readonly faulty: readonly HandIn[];
  /** The words before and after the options. */
  readonly command: readonly string[];
  readonly run?: readonly string[];
}

const [count = '20', only = 'all', jobs = '8'] = process.argv.slice(2);
const CLI = path.join(__dirname, '../dist/app/main.js');
const CHASER = path.join(__dirname, '../tests/e2e/check-chaser/programs');
const ROWS = z.array(
  z.object({ submission: z.string(), score: z.string(), maxScore: z.string(), note: z.string() }),
);

function boxedIn(): Class {
  const handIns = (isRight: boolean): HandIn[] =>
    SAMPLES.filter(({ failed }) => (failed.length === 0) === isRight).map(({ source, files }) => ({
      ...files,
      'project2.c': source,
    }));
  return { right: handIns(true), faulty: handIns(false), command: ['check', 'boxed-in'] };
}

/** One program is built once, and its switches give it each style and fault. */
function chaser(folder: string): Class {
  const program = path.join(folder, 'chaser');
  execFileSync('cc', ['-O1', '-o', program, path.join(CHASER, 'chaser.c')]);
  const read = (name: string): unknown => JSON.parse(readFileSync(path.join(CHASER, name), 'utf8'));
  const styles = z.record(z.string(), z.array(z.string())).parse(read('styles.json'));
  const faults = z.record(z.string(), z.record(z.string(), z.string())).parse(read('faults.json'));
  const handIn = (switches: readonly string[]): HandIn => {
    const quoted = switches.map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
    return { run: `#!/bin/sh\nexec ${program} "$@" ${quoted.join(' ')} seed=7\n` };
  };
  return {
    right: Object.values(styles).map(handIn),
    faulty: Object.values(faults).flatMap((ofPart) =>
      Object.keys(ofPart).map((words) => handIn(words.split(' '))),
    ),
    command: ['check', 'chaser'],
    run: ['--', './run', ...SETTING_NAMES.map((name) => `{${name}}`)],
  };
}

const CLIENT = `import http.client, json, os, time
env = os.environ
server = http.client.HTTPConnection(env["GRIDREF_URL"][len("http://"):])
def post(path, body={}):
    server.request("POST", "/v1/" + path, json.dumps(body), {"Authorization": "Bearer " + env["GRIDREF_TOKEN"]})
    return json.load(server.getresponse())
def think(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
def wander(game):
    while True: post("games/" + game["gameId"] + "/moves", {"moves": "w"})
attempt = post("assignments/" + env["GRIDREF_ASSIGNMENT"] + "/attempts")
for game in attempt["games"]:
    task, moves = game["task"], "d"
    HABIT
    post("games/" + game["gameId"] + "/moves", {"moves": moves})
post("attempts/" + attempt["id"] + "/finish")
`;

/** The right clients use up to two thirds of each limit, so that a busy machine takes them past it by the clock. */
function grade(folder: string): Class {
  const room = { type: 'solve', points: 10, level: 'starter/1' };
  const tasks = [
    { id: 'first', ...room },
    { id: 'second', ...room },
    { id: 'alone', ...room, secondsPerGame: 0.6 },
  ];
  const file = path.join(folder, 'assignment.json');
  writeFileSync(file, JSON.stringify({ id: 'rooms', timeLimitSeconds: 2, tasks }));
  const handIn = (habit: string): HandIn => ({ 'client.py': CLIENT.replace('HABIT', habit) });
  const faults = ['think(600)', 'time.sleep(600)', 'wander(game)', 'os.abort()', 'moves = "a"'];
  return {
    right: ['think(0.3)', 'pass', 'time.sleep(0.3)', 'think(0.3 if task == "alone" else 0.6)'].map(handIn),
    faulty: ['second', 'alone'].flatMap((id) =>
      faults.map((fault) => handIn(`if task == "${id}": ${fault}`)),
    ),
    command: ['grade', file],
    run: ['--', 'python3', 'client.py'],
  };
}

/** Takes evenly from a long list, and goes round a short one. */
function writeClass(folder: string, sort: string, handIns: readonly HandIn[]): void {
  const step = Math.max(1, handIns.length / Number(count));
  for (let index = 0; index < Number(count); index++) {
    for (const [name, content] of Object.entries(handIns[Math.floor(index * step) % handIns.length])) {
      // The number comes first, so that right and faulty programs run side by side.
      const file = path.join(folder, `${index + 1}-${sort}`, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content, { mode: 0o755 });
    }
  }
}

function mark(
  folder: string,
  { command, run = [] }: Class,
  atOnce: string,
): { rows: z.infer<typeof ROWS>; seconds: number } {
  const args = [CLI, ...command, '--each', folder, '--same-user', '--jobs', atOnce, ...run];
  const startedAt = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return {
    rows: ROWS.parse(parse(stdout, { columns: true, bom: true })),
    seconds: (performance.now() - startedAt) / 1000,
  };
}

function measure(
  name: string,
  makeClass: (folder: string) => Class,
): { row: (string | number)[]; wrong: number } {
  const folder = mkdtempSync(path.join(tmpdir(), 'gridref-bench-'));
  try {
    const [handIns, made] = [path.join(folder, 'class'), makeClass(folder)];
    writeClass(handIns, 'right', made.right);
    writeClass(handIns, 'faulty', made.faulty);
    const [idle, busy] = ['1', jobs].map((atOnce) => mark(handIns, made, atOnce));
    const idleWrong = idle.rows.filter(
      ({ submission, score, maxScore }) =>
        score === '' || (score === maxScore) !== submission.endsWith('right'),
    );
    const unmarked = busy.rows.filter(({ score }) => score === '');
    const changed = busy.rows.filter(({ score }, index) => score !== '' && score !== idle.rows[index].score);
    for (const [what, rows] of Object.entries({
      'wrong when idle': idleWrong,
      'not marked': unmarked,
      changed,
    })) {
      for (const { submission, score, note } of rows) console.error(name, submission, what, score, note);
    }
    const same = busy.rows.length - unmarked.length - changed.length;
    return {
      row: [name, idleWrong.length, same, unmarked.length, changed.length, idle.seconds, busy.seconds],
      wrong: idleWrong.length + changed.length,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

main(() => {
  const chosen = Object.entries({ 'boxed-in': boxedIn, chaser, grade }).filter(([name]) =>
    ['all', name].includes(only),
  );
  const results = chosen.map(([name, makeClass]) => measure(name, makeClass));
  print(
    ['command', 'wrong when idle', 'idle mark', 'not marked', 'another mark', 'idle s', 'busy s'],
    results.map(({ row }) => row),
  );
  return results.some(({ wrong }) => wrong > 0)
    ? Promise.reject(new Error('A mark was wrong.'))
    : Promise.resolve();
});
