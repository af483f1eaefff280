import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from 'pg';
import { MIGRATIONS_FOLDER, migrationsAfter } from '../../../src/platform/db/migrations';
import { migrate } from '../../../src/platform/db/postgres/migrate';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { describeWithPostgres, scratchPostgres } from '../../support/postgres';

const REBUILD = path.join(__dirname, 'rebuild');
const TWENTY_LEVELS = `
  INSERT INTO collections VALUES (1, 'upload', 'halls', 'Halls', '', '', 20, 1, 0);
  INSERT INTO levels VALUES ${Array.from({ length: 20 }, (_, i) => `('upload', ${i + 1}, '', '', 3, '532', '[]')`).join()}`;
const SUMMARY =
  'SELECT rebuilt_by, (SELECT CAST(COUNT(*) AS INTEGER) FROM levels) AS levels FROM collections';

/** A folder with the first three migrations, and these files. */
function folderWith(files: Record<string, string> = {}) {
  const folder = scratchDir();
  for (const name of readdirSync(MIGRATIONS_FOLDER).filter((name) => name < '004')) {
    cpSync(path.join(MIGRATIONS_FOLDER, name), path.join(folder, name));
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  return folder;
}

function folderWithRebuild() {
  const folder = folderWith();
  cpSync(REBUILD, folder, { recursive: true });
  return folder;
}

describe('SQLite', () => {
  async function fileWithLevels() {
    const file = await scratchSqlite();
    openSqlite(file, folderWith()).exec(TWENTY_LEVELS).close();
    return file;
  }

  test('a rebuilt table keeps its child rows, and its foreign keys hold afterwards', async () => {
    const db = openSqlite(await fileWithLevels(), folderWithRebuild());
    expect(db.prepare(SUMMARY).all()).toEqual([{ rebuilt_by: 'sqlite', levels: 20 }]);
    expect(db.pragma('user_version', { simple: true })).toBe(4);
    expect(db.exec('DELETE FROM collections').prepare('SELECT * FROM levels').all()).toEqual([]);
    db.close();
  });

  test.each([
    ['DELETE FROM collections', /rows of levels without their row in collections. Nothing was changed/],
    ['DROP TABLE collections', /rows of levels without their row in collections/],
    ['DELETE FROM levels; SELECT * FROM typo', /no such table: typo/],
  ])('the migration "%s" is refused, and the file is untouched', async (script, cause) => {
    const file = await fileWithLevels();
    const before = readFileSync(file);
    const folder = folderWith({ '004-good.sql': 'CREATE TABLE good (a TEXT)', '005-bad.sql': script });
    expect(() => openSqlite(file, folder)).toThrow(cause);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(readdirSync(path.dirname(file))).toEqual([path.basename(file)]);
  });
});

describeWithPostgres('PostgreSQL', () => {
  test('runs its own text of a migration, once, and a rebuilt table keeps its child rows', async () => {
    const client = new Client(await scratchPostgres());
    await client.connect();
    const rows = async (text: string) => (await client.query(text)).rows;
    try {
      await migrate(client, 'course', folderWith());
      await client.query(TWENTY_LEVELS);
      await migrate(client, 'course', folderWithRebuild());
      await migrate(client, 'course', folderWithRebuild());
      expect(await rows(SUMMARY)).toEqual([{ rebuilt_by: 'postgres', levels: 20 }]);
      expect(await rows('SELECT MAX(version) FROM gridref_migrations')).toEqual([{ max: 4 }]);
      await client.query('DELETE FROM collections');
      expect(await rows('SELECT * FROM levels')).toEqual([]);
    } finally {
      await client.end();
    }
  });
});

describe('a folder of migrations', () => {
  test.each([
    [['004-a.sql', '004-b.sql'], '004-a.sql and 004-b.sql have the same number'],
    [['004-a.sql', '004-b.sql', '006-c.sql'], '004-a.sql and 004-b.sql have the same number'],
    [['005-a.sql'], '005-a.sql stands where number 4 should'],
    [['000-a.sql'], '000-a.sql stands where number 1 should'],
    [['004-a.sql', '004-b.postgres.sql'], '004-b.postgres.sql has no 004-b.sql beside it'],
    [['4-a.sql'], '4-a.sql is not named NNN-name.sql'],
    [['004-a.sql', '004-a.pg.sql'], '004-a.pg.sql is not named NNN-name.sql'],
  ])('that adds %j is refused', (names, cause) => {
    const folder = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
    expect(() => migrationsAfter(3, 'course', folder)).toThrow(cause);
  });

  test('counts neither PostgreSQL texts nor hidden files as formats', () => {
    const folder = folderWith({ '004-a.sql': '', '004-a.postgres.sql': '', '._004-a.sql': '' });
    expect(migrationsAfter(4, 'course', folder)).toEqual([]);
    expect(() => migrationsAfter(5, 'course', folder)).toThrow('this release knows up to 4');
  });
});
