import { storeOn } from '../../../src/course/store';
import { copyDatabase, TABLES } from '../../../src/platform/db/copy';
import { openDatabase } from '../../../src/platform/db/open';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { onEachDatabase, scratchSqlite } from '../../support/databases';
import { changeTo, gameRecord, useStore } from '../../support/records';

test('the copy knows every table, with its primary key', () => {
  const db = openSqlite(':memory:');
  const names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const keyOf = db.prepare('SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk').pluck();
  expect(TABLES).toEqual(Object.fromEntries(names.map((name) => [name, keyOf.all(name)])));
  db.close();
});

onEachDatabase("a copy's target", (newDatabase) => {
  const source = useStore(scratchSqlite);
  const games = Array.from({ length: 600 }, () => gameRecord({ deal: 'any\0text' }));
  beforeAll(() => Promise.all(games.map((game) => source.games.addPractice(game))));

  test('is emptied if the source changes on the way, and then takes many batches with progress', async () => {
    const target = await openDatabase(await newDatabase());
    let meddling;
    const meddle = () => void (meddling ??= source.games.change(changeTo(1, games[0])));
    await expect(copyDatabase(source.db, target, meddle)).rejects.toThrow(
      /changed during the copy.*empty again/,
    );

    const progress = jest.fn();
    await copyDatabase(source.db, target, progress);
    expect(progress).toHaveBeenCalledWith('Copying', 500, 603);
    expect(progress).toHaveBeenLastCalledWith('Verifying', 603, 603);
    const copied = await storeOn(target).games.list(undefined, 0, 1000);
    expect(copied.map(({ origin }) => origin.id)).toEqual(games.map(({ origin }) => origin.id));
    await target.close();
  });

  test('is refused, and keeps what it holds, unless it is empty', async () => {
    const target = storeOn(await openDatabase(await newDatabase()));
    const game = gameRecord();
    await target.games.addPractice(game);
    await expect(copyDatabase(source.db, target.db, jest.fn())).rejects.toThrow('The target is not empty');
    expect(await target.games.list(undefined, 0, 1000)).toMatchObject([game]);
    await target.close();
  });
});
