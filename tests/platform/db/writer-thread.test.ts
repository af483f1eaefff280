import { Conflict } from '../../../src/platform/db/conflict';
import { guard, sql } from '../../../src/platform/db/database';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { WriterThread } from '../../../src/platform/db/sqlite/writer-thread';
import { scratchSqlite } from '../../support/databases';

const add = (owner: string) => sql`INSERT INTO practice_counts VALUES (${owner}, 1)`;

let connection;
let writer;
beforeEach(async () => {
  const file = await scratchSqlite();
  connection = openSqlite(file);
  writer = new WriterThread(file);
});
afterEach(async () => {
  await writer.close();
  connection.close();
});
const owners = () => connection.prepare('SELECT owner FROM practice_counts ORDER BY owner').pluck().all();

test('each change of a group fails alone, and with its own cause', async () => {
  const results = await Promise.allSettled([
    writer.commit([add('a')]),
    writer.commit([add('b'), add('a')]),
    writer.commit([add('c'), guard`SELECT 1 FROM games`]),
    writer.commit([sql`DELETE FROM no_such_table`]),
    writer.commit([add('d'), guard`SELECT 1 FROM practice_counts`]),
  ]);
  expect(results.map(({ reason }) => reason instanceof Conflict || reason?.message)).toEqual([
    undefined,
    true,
    true,
    'no such table: no_such_table',
    undefined,
  ]);
  expect(owners()).toEqual(['a', 'd']);
});

test('a thread that dies fails its changes, and is replaced', async () => {
  await writer.commit([add('a')]);
  connection.exec('BEGIN IMMEDIATE');
  const lost = expect(writer.commit([add('b')])).rejects.toMatchObject({ code: 'unavailable' });
  await writer.worker.terminate();
  await lost;
  connection.exec('ROLLBACK');
  await writer.commit([add('c')]);
  expect(owners()).toEqual(['a', 'c']);
});

test('closing waits for the changes under way, and takes no more', async () => {
  const committed = writer.commit([add('a')]);
  await writer.close();
  await committed;
  expect(owners()).toEqual(['a']);
  await expect(writer.commit([add('b')])).rejects.toMatchObject({ code: 'unavailable' });
});
