import { SqlAssignmentStore } from '../course/assignments/store';
import { SqlAttemptStore } from '../course/attempts/store';
import { SqlPeopleStore } from '../course/people/store';
import { SqlLevelStore } from '../games/boxed-in/levels/store';
import type { Database } from '../platform/db/database';
import { PostgresDatabase } from '../platform/db/postgres/database';
import { SqliteDatabase } from '../platform/db/sqlite/database';
import { openSqlite } from '../platform/db/sqlite/open';
import { SqlReceiptStore } from '../platform/idempotency/store';
import { SqlGameStore } from '../play/store';
import type { Store } from './store-interface';

export function isPostgres(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** `location` is a file, `:memory:` or a `postgres://` URL. The database is made or migrated as needed. */
export async function openDatabase(location: string): Promise<Database> {
  return isPostgres(location) ? PostgresDatabase.open(location) : new SqliteDatabase(openSqlite(location));
}

export function storeOn(db: Database): Store {
  return {
    games: new SqlGameStore(db),
    receipts: new SqlReceiptStore(db),
    levels: new SqlLevelStore(db),
    people: new SqlPeopleStore(db),
    assignments: new SqlAssignmentStore(db),
    attempts: new SqlAttemptStore(db),
    ping: () => db.ping(),
    close: () => db.close(),
  };
}
