import path from 'node:path';
import type { Database } from './database';
import { SqliteDatabase } from './sqlite/database';
import { IN_MEMORY, openSqlite } from './sqlite/open';
import { WriterThread } from './sqlite/writer-thread';

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** `location` is a file, `:memory:` or a `postgres://` URL. The database is made or migrated as needed. */
export async function openDatabase(location: string): Promise<Database> {
  if (location === IN_MEMORY) return new SqliteDatabase(openSqlite(location));
  if (!isPostgres(location)) {
    return new SqliteDatabase(openSqlite(location), new WriterThread(path.resolve(location)));
  }
  // Most courses never need this driver, so start-up does not wait for it.
  const { PostgresDatabase } = await import('./postgres/database.js');
  return PostgresDatabase.open(location);
}
