// Memory under steady load. Usage: npx tsx bench/soak.ts [MINUTES]
// The load is anonymous moves, with 1,000 new games each minute. It runs for ten minutes by default.
import { print } from './support/figures';
import { Load } from './support/load';
import { main } from './support/main';
import { startGridref } from './support/servers';

main(async () => {
  const server = await startGridref();
  const rows: number[][] = [];
  for (let minute = 1; minute <= Number(process.argv[2] ?? 10); minute++) {
    // New games each minute, so that a cache without a bound would show.
    const { rate, p99 } = await (await Load.anonymous(server.port)).run(60);
    rows.push([minute, rate, p99, server.megabytes('VmRSS'), server.megabytes('VmHWM')]);
  }
  print(['minute', 'moves/s', 'p99 ms', 'memory MB', 'peak MB'], rows);
});
