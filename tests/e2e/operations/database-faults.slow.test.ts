import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { Client } from 'pg';
import { isPostgres } from '../../../src/platform/db/open';
import { onEachDatabase, scratchSqlite } from '../../support/databases';
import { describeWith, findProgram } from '../../support/needs';
import { HALL, move, newGame } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';
import { expectUnavailable, times } from '../../support/waiting';

describeWith('prlimit', findProgram('prlimit'))('a disk that takes no more', () => {
  test('gives 503, shows only what is stored, and recovers without a restart', async () => {
    const { anonymous, child, database, stop } = await spawnServer(await scratchSqlite());
    const limitFiles = (size) => execFileSync('prlimit', [`--pid=${child.pid}`, `--fsize=${size}:`]);
    const game = await newGame(anonymous);
    const { outcomes, ...stored } = (await move(anonymous, game).expect(200)).body;
    const keyedMove = () => move(anonymous, game).set('Idempotency-Key', 'second');

    // Room for part of a commit, so that the write is torn.
    limitFiles(statSync(`${database}-wal`).size + 1_500);
    expectUnavailable(await keyedMove());
    expectUnavailable(await anonymous.post('/v1/boxed-in/games', HALL));
    await anonymous.get(`/v1/games/${game.id}`).expect(200, stored);
    expectUnavailable(await anonymous.get('/readyz'));

    limitFiles('unlimited');
    await anonymous.get('/readyz').expect(200);
    expect((await keyedMove().expect(200)).body).toMatchObject({ version: 2, outcomes });
    await stop('SIGKILL');
    const { staff } = await spawnServer(database);
    expect((await staff.get('/v1/games')).body.items).toMatchObject([{ id: game.id, version: 2, turn: 2 }]);
  });
});

/** Returns the function that lets go. */
async function lockForWriting(database: string) {
  if (!isPostgres(database)) {
    const connection = new Sqlite(database).exec('BEGIN IMMEDIATE');
    return () => connection.close();
  }
  const client = new Client(database);
  await client.connect();
  await client.query('BEGIN; LOCK TABLE games, gridref_migrations IN EXCLUSIVE MODE');
  return () => client.end();
}

onEachDatabase('a database that another process has locked', (newDatabase) => {
  test('gives 503 for changes, still answers reads, and recovers without a restart', async () => {
    const { anonymous, database } = await spawnServer(await newDatabase());
    const games = await times(8, () => newGame(anonymous));
    const unlock = await lockForWriting(database);

    const refused = Promise.all([anonymous.get('/readyz'), ...games.map((game) => move(anonymous, game))]);
    await anonymous.get('/healthz').expect(200);
    (await refused).forEach(expectUnavailable);
    await anonymous.get(`/v1/games/${games[0].id}`).expect(200, games[0]);

    await unlock();
    await anonymous.get('/readyz').expect(200);
    for (const game of games) await move(anonymous, game).expect('ETag', '"1"');
  });
});
