import type { Database } from './database';
import { SqliteDatabase } from './sqlite/database';
import { openSqlite } from './sqlite/open';

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** `location` is a file, `:memory:` or a `postgres://` URL. The database is made or migrated as needed. */
export async function openDatabase(location: string): Promise<Database> {
  if (!isPostgres(location)) return new SqliteDatabase(openSqlite(location));
  // Most courses never need this driver, so start-up does not wait for it.
  const { PostgresDatabase } = await import('./postgres/database.js');
  return PostgresDatabase.open(location);
}
