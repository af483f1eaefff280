// What it costs to run a module's code where it can be stopped, and what its bugs cost others.
// First, Connect Four moves against `random` beside graded Boxed In moves, as in moves.ts, on one server. A finished
// game is restarted. That is the same trip to a module and the same commit, so it counts as a move.
// Then one student meets each bug of a faulty module again and again, while another makes graded moves in Boxed In and
// in Connect Four. A wait is the CPU time that the request thread uses between a move and its answer. Memory is the
// most that the server and its child processes held together, with shared pages counted once.
// Usage: npx tsx bench/added-games.ts [--rounds 5] [--seconds 4] [--only rates|bugs]
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { packagePath } from '../dist/platform/paths';
import { Connection, field } from './support/connection';
import { median, print, quantile, timed } from './support/figures';
import { BenchGame, enrol, GAMES, Load, type Sample, startGradedGames } from './support/load';
import { main } from './support/main';
import { scratchPath, type Server, STAFF_TOKEN, startGridref } from './support/servers';

const MODULES = ['examples/games/connect-four.js', 'tests/games/added/fixtures/faulty.js'];
const BUGS = ['throw', 'recurse', 'loop', 'hog', 'longList', 'buffers', 'reject', 'exit', 'slow', 'grow'];
const WARM_UP_SECONDS = 4;
const LEAD_IN_SECONDS = 1.5;
const PAUSE_MS = 20;
const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '4' },
    only: { type: 'string' },
  },
});
const seconds = Number(flags.seconds);

/** Plays one legal column after another. */
class ConnectFourGame extends BenchGame {
  private actions = ['3'];

  override async move(connection: Connection): Promise<string> {
    const moves = this.actions.at(this.moves++ % this.actions.length);
    const answer = await (moves
      ? this.post(connection, 'moves', JSON.stringify({ moves }))
      : this.post(connection, 'restart'));
    this.actions = /"actions":\[([^\]]*)/.exec(answer)?.[1].match(/\d+/g) ?? [];
    return answer;
  }
}

async function newConnectFour(port: number, token: string): Promise<ConnectFourGame> {
  const student = await Connection.open(port, token);
  const game = await student.call('POST', '/v1/connect-four/games', '{}');
  student.close();
  return new ConnectFourGame(`/v1/games/${field(game, 'id')}`, token);
}

async function startWithModules(students: number): Promise<{ server: Server; tokens: string[] }> {
  const server = await startGridref(scratchPath(), {
    GRIDREF_GAMES: MODULES.map((file) => packagePath(file)).join(),
  });
  const staff = await Connection.open(server.port, STAFF_TOKEN);
  const tokens = await enrol(staff, students);
  staff.close();
  return { server, tokens };
}

async function rates(): Promise<void> {
  const { server, tokens } = await startWithModules(GAMES);
  const fours = [];
  for (const token of tokens) fours.push(await newConnectFour(server.port, token));
  const loads = new Map([
    ['Boxed In', new Load([server.port], await startGradedGames(server.port, tokens))],
    ['Connect Four', new Load([server.port], fours)],
  ]);

  const samples = [...loads].map((): Sample[] => []);
  for (const load of loads.values()) await load.run(WARM_UP_SECONDS);
  for (let round = 0; round < Number(flags.rounds); round++) {
    for (const [index, load] of [...loads.values()].entries()) {
      await load.run(LEAD_IN_SECONDS);
      samples[index].push(await load.run(seconds));
    }
  }
  print(
    ['medians of the rounds', 'moves/s', 'p99 ms', '÷ Boxed In'],
    [...loads.keys()].map((name, index) => [
      name,
      median(samples[index].map(({ rate }) => rate)),
      median(samples[index].map(({ p99 }) => p99)),
      median(samples[index].map(({ rate }, round) => rate / samples[0][round].rate)),
    ]),
  );
  await server.stop();
}

/** Linux's proportional set size of a process and its children. */
function megabytesOfTree(pid: string): number {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    const own =
      Number(/Pss:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024;
    return children.reduce((sum, child) => sum + megabytesOfTree(child), own);
  } catch {
    // It has just been stopped.
    return 0;
  }
}

/** Gives how long each error took to come. */
async function meetBug(connection: Connection, bug: string): Promise<number[]> {
  const game = await connection.call('POST', '/v1/faulty/games', JSON.stringify({ bug }));
  const body = JSON.stringify({
    moves: `right,right${',wait'.repeat(['slow', 'grow'].includes(bug) ? 9_000 : 0)}`,
  });
  const times = [];
  const until = performance.now() + 1000 * seconds;
  while (performance.now() < until) {
    const startedAt = performance.now();
    const { status } = await connection.send('POST', `/v1/games/${field(game, 'id')}/moves`, body);
    if (status !== 500) throw new Error(`The bug ${bug} got the status ${status}.`);
    times.push(performance.now() - startedAt);
    await sleep(PAUSE_MS);
  }
  return times;
}

async function bugs(): Promise<void> {
  const { server, tokens } = await startWithModules(2);
  const [polite, unlucky] = await Promise.all(tokens.map((token) => Connection.open(server.port, token)));
  const games = [
    ...(await startGradedGames(server.port, [tokens[0]])),
    await newConnectFour(server.port, tokens[0]),
  ];
  const rows = [];
  for (const bug of BUGS) {
    const seen = { isOver: false, clock: new Array<number>(), cpu: 0, megabytes: 0 };
    const meeting = meetBug(unlucky, bug).finally(() => (seen.isOver = true));
    for (let turn = 0; !seen.isOver; turn++) {
      const before = server.cpuMs();
      seen.clock.push(await timed(() => games[turn % 2].move(polite)));
      seen.cpu = Math.max(seen.cpu, server.cpuMs() - before);
      seen.megabytes = Math.max(seen.megabytes, megabytesOfTree(String(server.pid)));
      await sleep(PAUSE_MS / 2);
    }
    const errors = await meeting;
    rows.push([
      bug,
      errors.length,
      Math.max(...errors),
      quantile(seen.clock, 0.99),
      seen.cpu,
      seen.megabytes,
    ]);
  }
  print(['bug', 'errors', 'slowest error, ms', "other's p99 ms", 'longest wait, CPU ms', 'peak MB'], rows);
  await server.stop();
}

main(async () => {
  if (flags.only !== 'bugs') await rates();
  if (flags.only !== 'rates') await bugs();
});
