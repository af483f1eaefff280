import type { Database } from './database';
import { PostgresDatabase } from './postgres/database';
import { SqliteDatabase } from './sqlite/database';
import { openSqlite } from './sqlite/open';

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** `location` is a file, `:memory:` or a `postgres://` URL. The database is made or migrated as needed. */
export async function openDatabase(location: string): Promise<Database> {
  return isPostgres(location) ? PostgresDatabase.open(location) : new SqliteDatabase(openSqlite(location));
}
