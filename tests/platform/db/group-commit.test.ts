import Sqlite from 'better-sqlite3';
import { sqlForRows } from '../../../src/platform/db/batch';
import { GroupCommit } from '../../../src/platform/db/sqlite/group-commit';

test('small changes take turns with large ones, so that neither kind waits for a backlog of the other', async () => {
  const connection = new Sqlite(':memory:').exec('CREATE TABLE log (name TEXT)');
  const writer = new GroupCommit(connection);
  const write = (name: string, rows: number) =>
    writer.commit(sqlForRows`INSERT INTO log VALUES ${Array.from({ length: rows }, () => [name])}`);

  await Promise.all([write('large 1', 3_000), write('large 2', 3_000), write('a', 1), write('b', 1)]);
  const order = connection.prepare('SELECT name FROM log GROUP BY name ORDER BY MIN(rowid)').pluck().all();
  expect(order).toEqual(['large 1', 'a', 'b', 'large 2']);
});
