import path from 'node:path';
import { scratchDir } from './files';
import { describeWithPostgres, scratchPostgres } from './postgres';

export async function scratchSqlite() {
  return path.join(scratchDir(), 'gridref.db');
}

/**
 * Runs the same tests on a SQLite file and on PostgreSQL. `newDatabase` gives the location of an empty one.
 * Call it from the test file itself, where jest.config.js looks for it to run the second half as a slow test.
 */
export function onEachDatabase(title: string, body: (newDatabase: () => Promise<string>) => void) {
  describe(`${title}, on SQLite`, () => body(scratchSqlite));
  if (globalThis.ONLY_ON !== 'SQLite') {
    describeWithPostgres(`${title}, on PostgreSQL`, () => body(scratchPostgres));
  }
}
