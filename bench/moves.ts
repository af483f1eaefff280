// Graded and anonymous moves a second, against a bare server and boardgame.io, interleaved in one run.
// 1,000 students play counted attempts. Each request holds one move, a token and a new idempotency key, as a starter's
// does, and the figures are the medians of the rounds. gridref has its default settings, so it syncs, limits and logs.
// The bare server only reads and writes JSON, which shows the most that Node can do. boardgame.io plays the same room
// over its own WebSocket, with undo off, and does not wait for the disk.
// Usage: npx tsx bench/moves.ts [--rounds 5] [--seconds 4] [--no-peer]
// Under scripts/with-postgres.sh it also measures one and two replicas on PostgreSQL.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { parseArgs, promisify } from 'node:util';
import { packagePath } from '../dist/platform/paths';
import { field } from './support/connection';
import { median, print } from './support/figures';
import { CONNECTIONS, GAMES, Load, ROOM, type Sample } from './support/load';
import { main } from './support/main';
import { scratchPath, startBare, startGridref } from './support/servers';

const WARM_UP_SECONDS = 2;
const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '4' },
    'no-peer': { type: 'boolean' },
  },
});
const seconds = Number(flags.seconds);

type Contender = readonly [name: string, measure: () => Promise<Sample>];

async function contender(name: string, load: Load): Promise<Contender> {
  await load.run(WARM_UP_SECONDS);
  return [name, () => load.run(seconds)];
}

function peers(): Contender[] {
  const cwd = packagePath('bench/peer');
  if (!existsSync(`${cwd}/node_modules`)) execFileSync('npm', ['ci'], { cwd, stdio: 'inherit' });
  const measure = async (...store: string[]): Promise<Sample> => {
    const args = ['measure.js', String(GAMES), String(CONNECTIONS), String(seconds), ...store];
    const env = { ROOM: JSON.stringify(ROOM), NODE_ENV: 'production' };
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env, timeout: 120_000 });
    const [rate, p50, p99] = ['rate', 'p50', 'p99'].map((name) => Number(field(stdout, name)));
    return { rate, p50, p99 };
  };
  return [
    ['boardgame.io, in memory', () => measure()],
    ['boardgame.io, files', () => measure(scratchPath())],
  ];
}

async function replicas(url: string): Promise<Contender[]> {
  const [first, second] = [await startGridref(url), await startGridref(url)];
  const load = await Load.graded(first.port);
  return [
    await contender('graded, PostgreSQL, 1 replica', load),
    await contender('graded, PostgreSQL, 2 replicas', load.copyTo(first.port, second.port)),
  ];
}

main(async () => {
  const db = scratchPath();
  const gridref = await startGridref(db);
  const load = await Load.graded(gridref.port);
  const postgres = process.env.GRIDREF_TEST_POSTGRES;
  const contenders = [
    await contender('bare node:http', load.copyTo((await startBare()).port)),
    await contender('graded, SQLite', load),
    await contender('anonymous, SQLite', await Load.anonymous((await startGridref()).port)),
    ...(postgres ? await replicas(postgres) : []),
    ...(flags['no-peer'] ? [] : peers()),
  ];

  const samples = contenders.map((): Sample[] => []);
  for (let round = 0; round < Number(flags.rounds); round++) {
    for (const [index, [, measure]] of contenders.entries()) samples[index].push(await measure());
  }
  const [bare, graded] = samples;
  const ratio = (ones: Sample[], others: Sample[]): number =>
    median(ones.map(({ rate }, i) => rate / others[i].rate));
  print(
    ['medians of the rounds', 'moves/s', 'p50 ms', 'p99 ms', '÷ bare', 'graded ÷ this'],
    samples.map((own, index) => [
      contenders[index][0],
      ...(['rate', 'p50', 'p99'] as const).map((figure) => median(own.map((sample) => sample[figure]))),
      ratio(own, bare),
      ratio(graded, own),
    ]),
  );

  const peak = gridref.megabytes('VmHWM');
  await gridref.stop();
  const restarts: number[] = [];
  while (restarts.length < 5) {
    const server = await startGridref(db);
    restarts.push(server.startMs);
    await server.stop();
  }
  print(
    ['graded, SQLite', ''],
    [
      ['bytes of database for each move', statSync(db).size / load.moves],
      ['peak memory, MB', peak],
      ['start to ready on a new database, ms', gridref.startMs],
      ['start to ready again, ms', median(restarts)],
    ],
  );
});
