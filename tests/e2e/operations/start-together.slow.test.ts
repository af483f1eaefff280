import { onEachDatabase } from '../../support/databases';
import { runSql } from '../../support/sample-course';
import { spawnServer } from '../../support/server-process';
import { times } from '../../support/waiting';

onEachDatabase('servers that start together on a new database', (newDatabase) => {
  test('all come up, with one starter collection', async () => {
    const database = await newDatabase();
    const servers = await times(3, () => spawnServer(database));
    for (const { anonymous } of servers) await anonymous.get('/v1/collections/starter/levels/1').expect(200);
    expect(await runSql(database, 'SELECT id FROM collections')).toEqual([{ id: 'starter' }]);
    expect(await Promise.all(servers.map(({ stop }) => stop()))).toEqual([0, 0, 0]);
  });
});
