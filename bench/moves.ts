// Graded and anonymous moves a second, against a bare server and boardgame.io, interleaved in one run.
// 1,000 students play counted attempts. Each request holds one move, a token and a new idempotency key, as a starter's
// does, and the figures are the medians of the rounds. gridref has its default settings, so it syncs, limits and logs.
// The bare server only reads and writes JSON, which shows the most that Node can do. boardgame.io plays the same room
// over its own WebSocket, with undo off, and does not wait for the disk.
// Usage: npx tsx bench/moves.ts [--rounds 5] [--seconds 4] [--no-peer]
// Under scripts/with-postgres.sh it also measures one and two replicas on PostgreSQL, and the CPU time of each side.
import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { parseArgs, promisify } from 'node:util';
import { Client } from 'pg';
import { packagePath } from '../dist/platform/paths';
import { field } from './support/connection';
import { median, print } from './support/figures';
import { CONNECTIONS, GAMES, Load, ROOM, type Sample } from './support/load';
import { main } from './support/main';
import {
  type Build,
  BUILDS,
  processCpuMs,
  scratchPath,
  type Server,
  startBare,
  startGridref,
} from './support/servers';

const WARM_UP_SECONDS = 4;
const LEAD_IN_SECONDS = 1.5;
const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '4' },
    'no-peer': { type: 'boolean' },
  },
});
const seconds = Number(flags.seconds);

/** What a move costs in CPU time, in microseconds, and the most memory that a server has used. */
interface Costs {
  readonly serverUs: number;
  readonly databaseUs: number;
  readonly peak: number;
}

type Measured = Sample & Partial<Costs>;
type Contender = readonly [name: string, measure: () => Promise<Measured>];

async function contender(
  name: string,
  load: Load,
  servers: readonly Server[],
  databaseMs = (): number => 0,
): Promise<Contender> {
  const serverMs = (): number => servers.reduce((sum, { pid }) => sum + processCpuMs(pid), 0);
  const measure = async (): Promise<Measured> => {
    // While the others were measured, this server has dropped compiled code and closed its connections.
    await load.run(LEAD_IN_SECONDS);
    const before = { moves: load.moves, server: serverMs(), database: databaseMs() };
    const sample = await load.run(seconds);
    const usEach = (ms: number): number => (1000 * ms) / (load.moves - before.moves);
    return {
      ...sample,
      serverUs: usEach(serverMs() - before.server),
      databaseUs: usEach(databaseMs() - before.database),
      peak: Math.max(...servers.map((server) => server.megabytes('VmHWM'))),
    };
  };
  await load.run(WARM_UP_SECONDS);
  return [name, measure];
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

/** The CPU time of a PostgreSQL on this machine. Backends that have ended count under their parent. */
function postgresCpuMs(parent: number): number {
  const children = execFileSync('pgrep', ['-P', String(parent)], { encoding: 'utf8' })
    .trim()
    .split('\n');
  try {
    return children.reduce((sum, pid) => sum + processCpuMs(Number(pid)), processCpuMs(parent));
  } catch {
    // A backend has ended since it was listed.
    return postgresCpuMs(parent);
  }
}

async function replicas({ name, start }: Build, url: string): Promise<Contender[]> {
  const admin = new Client(url);
  await admin.connect();
  const schema = `bench_${randomUUID().replaceAll('-', '')}`;
  await admin.query(`CREATE SCHEMA ${schema}`);
  const { rows } = await admin.query<{ pids: string }>(`SELECT pg_read_file('postmaster.pid') AS pids`);
  await admin.end();
  const databaseMs = (): number => postgresCpuMs(Number.parseInt(rows[0].pids, 10));

  const db = `${url}?options=-csearch_path%3D${schema}`;
  const servers = [await start(db), await start(db)];
  const [first, second] = servers.map(({ port }) => port);
  const load = await Load.graded(first);
  return [
    await contender(`graded, PostgreSQL, 1 replica, ${name}`, load, servers.slice(0, 1), databaseMs),
    await contender(
      `graded, PostgreSQL, 2 replicas, ${name}`,
      load.copyTo(first, second),
      servers,
      databaseMs,
    ),
  ];
}

main(async () => {
  const db = scratchPath();
  const gridref = await startGridref(db);
  const load = await Load.graded(gridref.port);
  const postgres = process.env.GRIDREF_TEST_POSTGRES;
  const [bareServer, anonymous] = [await startBare(), await startGridref()];
  const contenders = [
    await contender('bare node:http', load.copyTo(bareServer.port), [bareServer]),
    await contender('graded, SQLite', load, [gridref]),
    await contender('anonymous, SQLite', await Load.anonymous(anonymous.port), [anonymous]),
    ...(flags['no-peer'] ? [] : peers()),
  ];
  for (const { name, start } of BUILDS.slice(1)) {
    const server = await start();
    contenders.push(await contender(`graded, SQLite, ${name}`, await Load.graded(server.port), [server]));
  }
  if (postgres) for (const build of BUILDS) contenders.push(...(await replicas(build, postgres)));

  const samples = contenders.map((): Measured[] => []);
  for (let round = 0; round < Number(flags.rounds); round++) {
    for (const [index, [, measure]] of contenders.entries()) samples[index].push(await measure());
  }
  const [bare, graded] = samples;
  const ratio = (ones: Sample[], others: Sample[]): number =>
    median(ones.map(({ rate }, i) => rate / others[i].rate));
  const figures = ['rate', 'p50', 'p99', 'serverUs', 'databaseUs'] as const;
  print(
    [
      'medians of the rounds',
      'moves/s',
      'p50 ms',
      'p99 ms',
      'server µs',
      'database µs',
      '÷ bare',
      'graded ÷ this',
      'peak MB',
    ],
    samples.map((own, index) => [
      contenders[index][0],
      ...figures.map((figure) => median(own.map((sample) => sample[figure] ?? 0)) || ''),
      ratio(own, bare),
      ratio(graded, own),
      own.at(-1)?.peak ?? '',
    ]),
  );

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
      ['start to ready on a new database, ms', gridref.startMs],
      ['start to ready again, ms', median(restarts)],
    ],
  );
});
