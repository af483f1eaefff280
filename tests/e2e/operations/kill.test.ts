import { setTimeout as sleep } from 'node:timers/promises';
import { scratchSqlite } from '../../support/databases';
import { spawnServer } from '../../support/server-process';
import { enrolBots, startBots } from './bots';

/** The long run is `GRIDREF_KILL_ROUNDS=300 npx jest tests/e2e/operations/kill`. */
const ROUNDS = Number(process.env.GRIDREF_KILL_ROUNDS ?? 3);

test(
  `${ROUNDS} SIGKILLs under graded and anonymous load lose and double no acknowledged move`,
  async () => {
    const database = await scratchSqlite();
    let server = await spawnServer(database);
    const load = await startBots(server.anonymous, () => server.url, await enrolBots(server));
    for (let round = 0; round < ROUNDS; round++) {
      await load.play(10);
      await sleep(round % 10);
      await server.stop('SIGKILL');
      server = await spawnServer(database);
    }
    await load.play(10);
    await load.stopAndVerify(server.anonymous);
    expect(load.retries()).toBeGreaterThanOrEqual(ROUNDS);
  },
  120_000 + 10_000 * ROUNDS,
);
