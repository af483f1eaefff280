import type Sqlite from 'better-sqlite3';
import { codeOf, unavailable } from '../../errors';
import { Conflict } from '../conflict';
import type { SqlValue, Statement } from '../database';

/** How long a query or a change waits for another process's lock before it is refused. */
export const LOCK_TIMEOUT_MS = 2_000;
export const LOCK_POLL_MS = 5;

/** Gives the function that prepares each statement once. Its user polls for locks, so that its thread never blocks. */
export function preparerOf(
  connection: Sqlite.Database,
): (statement: Statement) => Sqlite.Statement<SqlValue[]> {
  connection.pragma('busy_timeout = 0');
  const known = new WeakMap<readonly string[], Sqlite.Statement<SqlValue[]>>();
  return ({ parts }) => {
    let prepared = known.get(parts);
    if (!prepared) known.set(parts, (prepared = connection.prepare<SqlValue[]>(parts.join('?'))));
    return prepared;
  };
}

export function isLocked(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error));
}

export function translate(error: unknown): unknown {
  const code = codeOf(error);
  if (/^SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY|FOREIGNKEY)/.test(code)) return new Conflict();
  if (isLocked(error)) {
    return unavailable('Another process has locked the database. Nothing changed; try again.');
  }
  if (/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|NOMEM)/.test(code)) {
    return unavailable(`The database cannot use its disk, which may be full (${code}). Try again later.`);
  }
  return error;
}
