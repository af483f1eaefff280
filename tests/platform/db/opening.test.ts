import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { storeOn } from '../../../src/course/store';
import { nameOf } from '../../../src/platform/db/location';
import { openDatabase } from '../../../src/platform/db/open';
import { SqliteDatabase } from '../../../src/platform/db/sqlite/database';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { scratchSqlite } from '../../support/databases';
import { scratchDir } from '../../support/files';
import { describeWithPostgres, POSTGRES_URL, queryPostgres, scratchPostgres } from '../../support/postgres';
import { gameRecord } from '../../support/records';
import { runSql } from '../../support/sample-course';
import { times } from '../../support/waiting';

describe('SQLite', () => {
  const makeNewer = (file: string) => openSqlite(file).exec('PRAGMA user_version = 999');

  test.each([
    ['a text file', (file) => writeFileSync(file, 'name,email\n'), /not a gridref database/],
    [
      "another program's database",
      (file) => new Sqlite(file).exec('CREATE TABLE t (a)').close(),
      /not a gridref/,
    ],
    ["a newer release's database", (file) => makeNewer(file).close(), /newer release.*Upgrade gridref/],
  ])('%s is refused untouched', async (_what, make, cause) => {
    const file = await scratchSqlite();
    make(file);
    const before = readFileSync(file);
    await expect(openDatabase(file)).rejects.toThrow(cause);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(readdirSync(path.dirname(file))).toEqual([path.basename(file)]);
  });

  test('so is one that a newer release left with its log when it was killed', async () => {
    const [live, file] = await times(2, scratchSqlite);
    const connection = makeNewer(live);
    for (const ending of ['', '-wal']) copyFileSync(live + ending, file + ending);
    connection.close();
    const read = () => Buffer.concat([readFileSync(file), readFileSync(`${file}-wal`)]);
    const before = read();
    await expect(openDatabase(file)).rejects.toThrow(/newer release/);
    expect(read().equals(before)).toBe(true);
  });

  test('every commit is synced, and foreign keys hold', async () => {
    const file = await scratchSqlite();
    openSqlite(file).close();
    const connection = openSqlite(file);
    const pragmas = ['journal_mode', 'synchronous', 'foreign_keys'];
    expect(pragmas.map((name) => connection.pragma(name, { simple: true }))).toEqual(['wal', 2, 1]);
    connection.close();
  });

  test('a database that fills up acknowledges just what it has stored', async () => {
    const connection = openSqlite(await scratchSqlite());
    const store = storeOn(new SqliteDatabase(connection));
    connection.pragma(`max_page_count = ${connection.pragma('page_count', { simple: true })}`);
    const games = [gameRecord(), gameRecord({ deal: '#'.repeat(100_000) }), gameRecord()];
    const results = await Promise.allSettled(games.map((game) => store.games.addPractice(game)));
    expect(results[1].reason).toMatchObject({ code: 'unavailable' });
    const acknowledged = games.filter((_, index) => results[index].status === 'fulfilled');
    expect(await store.games.list(undefined, 0, 10)).toMatchObject(acknowledged);
    await store.close();
  });
});

describeWithPostgres('PostgreSQL', () => {
  test("another program's database is refused untouched, but a schema in it will do", async () => {
    const url = await scratchPostgres();
    await queryPostgres(url, 'CREATE TABLE games (a TEXT); CREATE SCHEMA course');
    await expect(openDatabase(url)).rejects.toThrow(/tables that are not from gridref/);
    expect(await runSql(`${url}?options=-csearch_path%3Dcourse`, 'SELECT id FROM games')).toEqual([]);
    const tables = await queryPostgres(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    expect(tables).toEqual([{ tablename: 'games' }]);
  });

  test("a newer release's database is refused", async () => {
    const url = await scratchPostgres();
    await runSql(url, 'INSERT INTO gridref_migrations VALUES (999)');
    await expect(openDatabase(url)).rejects.toThrow(/newer release.*Upgrade gridref/);
  });

  test('a database that cannot hold every name is refused', async () => {
    const url = await scratchPostgres();
    const name = new URL(url).pathname.slice(1);
    await queryPostgres(POSTGRES_URL, `DROP DATABASE ${name}`);
    await queryPostgres(
      POSTGRES_URL,
      `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'`,
    );
    await expect(openDatabase(url)).rejects.toThrow(/its encoding is LATIN1/);
  });

  test('many may migrate at once, whatever the default isolation', async () => {
    const url = await scratchPostgres();
    const name = new URL(url).pathname.slice(1);
    await queryPostgres(url, `ALTER DATABASE ${name} SET default_transaction_isolation = 'serializable'`);
    expect(await times(6, () => runSql(url, 'SELECT id FROM games'))).toEqual(new Array(6).fill([]));
  });

  test('a read-only database is not ready, and is once it takes writes again', async () => {
    const url = await scratchPostgres();
    const alter = `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_read_only`;
    const db = await openDatabase(url);
    await queryPostgres(url, `${alter} = on`);
    await expect(db.ping()).rejects.toMatchObject({ code: 'unavailable' });
    await queryPostgres(`${url}?options=-cdefault_transaction_read_only%3Doff`, `${alter} = off`);
    await db.ping();
    await db.close();
  });
});

describe('a location', () => {
  test.each([
    ['postgres://u:secret@db:5432/course?sslmode=require', 'postgres://db:5432/course'],
    ['postgres://u:s@e/c?ret@db/course', 'postgres://db/course'],
    ['postgres://db/course?user=u&password=p@secret', 'postgres://db/course'],
    ['postgres:/u:secret@db/course', 'postgres:/db/course'],
    ['data/what?@.db', 'data/what?@.db'],
  ])('%s is shown as %s', (location, name) => {
    expect(nameOf(location)).toBe(name);
  });

  test('that is the wrong kind of URL is not taken for a file', async () => {
    await expect(openDatabase('mysql://u:secret@db/course')).rejects.toThrow(
      'Cannot use the database mysql://db/course: give a file, or a URL that starts with postgres://',
    );
  });

  test('where PostgreSQL does not answer is named without its password', async () => {
    await expect(openDatabase(`postgres://u:secret@/course?host=${scratchDir()}`)).rejects.toThrow(
      'Cannot use the database postgres:///course: connect ENOENT',
    );
  });
});

test("a commit is flushed past the drive's cache where fsync alone does not do that", async () => {
  const connection = openSqlite(await scratchSqlite());
  expect(connection.pragma('fullfsync', { simple: true })).toBe(1);
  connection.close();
});
