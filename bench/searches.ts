// Searches as a client sees them. It sends every level of a file to POST /v1/boxed-in/solve, one at a time, for the
// fewest moves. It then asks a new server for its first hint while eight busy loops keep the cores full.
// Usage: npx tsx bench/searches.ts LEVEL_FILE [COUNT]
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readCollection } from '../dist/games/boxed-in/levels/read';
import { Connection, field } from './support/connection';
import { median, print, quantile, timed } from './support/figures';
import { BenchGame } from './support/load';
import { main } from './support/main';
import { type Build, BUILDS, STAFF_TOKEN } from './support/servers';

const BUSY_LOOPS = 8;
const BUSY_SECONDS = 40;
const [file, count = '300'] = process.argv.slice(2);

async function firstHintMs({ start }: Build): Promise<number | string> {
  const server = await start();
  const connection = await Connection.open(server.port);
  const game = await BenchGame.create(connection);
  const loop = `while (performance.now() < ${1000 * BUSY_SECONDS});`;
  const loops = Array.from({ length: BUSY_LOOPS }, () => spawn(process.execPath, ['-e', loop]));
  const ms = await timed(() => connection.call('GET', `${game.path}/hint`)).catch(() => 'refused');
  for (const busy of loops) busy.kill();
  await server.stop();
  return ms;
}

main(async () => {
  const levels = readCollection(readFileSync(file)).levels.slice(0, Number(count));
  const solvers = [];
  for (const build of BUILDS) {
    const server = await build.start();
    const connection = await Connection.open(server.port, STAFF_TOKEN);
    solvers.push({ build, server, connection, times: new Array<number>() });
  }
  for (const { room } of levels) {
    for (const { connection, times } of solvers) {
      const solve = async (): Promise<void> => {
        const answer = await connection.call(
          'POST',
          '/v1/boxed-in/solve',
          JSON.stringify({ ...room, optimize: 'moves' }),
        );
        if (field(answer, 'optimal') !== 'true') throw new Error(`A level was not solved: ${answer}`);
      };
      times.push(await timed(solve));
    }
  }
  const rows = [];
  for (const { build, server, times } of solvers) {
    rows.push([
      build.name,
      median(times),
      quantile(times, 0.99),
      server.megabytes('VmHWM'),
      await firstHintMs(build),
    ]);
  }
  print(['', 'solve p50 ms', 'p99 ms', 'peak MB', 'first hint on a busy machine, ms'], rows);
});
