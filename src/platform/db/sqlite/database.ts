import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { unavailable } from '../../errors';
import { Conflict } from '../conflict';
import {
  type ChangeListener,
  type Database,
  MAX_WAITING_COMMITS,
  overloaded,
  sql,
  type SqlValue,
  type Statement,
} from '../database';

interface Pending {
  readonly statements: readonly Statement[];
  readonly queuedAt: number;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

/** How long a change waits for another process's lock before it is refused. */
const LOCK_TIMEOUT_MS = 2_000;
const LOCK_POLL_MS = 5;
/** How long a write that succeeded stands as proof that the disk has room. */
const TRUST_WRITE_MS = 1_000;
/** More than a move writes. */
const PING_BYTES = 16 * 1024;

/** SQLite with group commit: the changes that arrive together share one transaction and one sync of the disk. */
export class SqliteDatabase implements Database {
  readonly isShared = false;
  private readonly prepared = new WeakMap<readonly string[], Sqlite.Statement<SqlValue[]>>();
  private readonly listeners: ChangeListener[] = [];
  private readonly writeGroup: Sqlite.Transaction<(group: readonly Pending[]) => Map<Pending, unknown>>;
  private waiting: Pending[] = [];
  private wroteAt = -Infinity;

  constructor(private readonly connection: Sqlite.Database) {
    // Waiting for a lock inside the driver would stall every other request.
    connection.pragma('busy_timeout = 0');
    // Nested in the group's transaction, this runs under a savepoint, so a change fails alone.
    const writeOne = connection.transaction((statements: readonly Statement[]) => {
      for (const statement of statements) this.write(statement);
    });
    this.writeGroup = connection.transaction((group: readonly Pending[]) => {
      const failures = new Map<Pending, unknown>();
      for (const pending of group) {
        try {
          writeOne(pending.statements);
        } catch (error) {
          // A full disk, for one, rolls back the whole transaction.
          if (!connection.inTransaction) throw error;
          failures.set(pending, error);
        }
      }
      return failures;
    });
  }

  async read<Row>(statement: Statement): Promise<Row[]> {
    for (let waited = 0; ; waited += LOCK_POLL_MS) {
      try {
        // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- the query's author names its rows
        return this.prepare(statement).all(...statement.values) as Row[];
      } catch (error) {
        if (!isLocked(error) || waited >= LOCK_TIMEOUT_MS) throw translate(error);
      }
      await sleep(LOCK_POLL_MS);
    }
  }

  commit(statements: readonly Statement[]): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.waiting.length >= MAX_WAITING_COMMITS) throw overloaded();
      if (this.waiting.push({ statements, queuedAt: Date.now(), resolve, reject }) === 1) {
        setImmediate(() => this.flush());
      }
    });
  }

  announce(gameId: string): void {
    for (const listener of this.listeners) listener.changed(gameId);
  }

  listen(listener: ChangeListener): void {
    this.listeners.push(listener);
  }

  /** An empty commit notices another process that holds the lock, but only a real write notices a full disk. */
  async ping(): Promise<void> {
    if (performance.now() - this.wroteAt < TRUST_WRITE_MS) return this.commit([]);
    // If the process dies in between, the row expires like any other.
    await this.commit([
      sql`INSERT OR REPLACE INTO receipts VALUES ('ping', '', hex(randomblob(${PING_BYTES / 2})), 0)`,
    ]);
    await this.commit([sql`DELETE FROM receipts WHERE id = 'ping'`]);
  }

  async close(): Promise<void> {
    while (this.waiting.length > 0) await sleep(LOCK_POLL_MS);
    this.connection.close();
  }

  private flush(): void {
    const group = this.waiting;
    this.waiting = [];
    try {
      const failures = this.writeGroup.immediate(group);
      if (failures.size === 0 && group.some(({ statements }) => statements.length > 0)) {
        this.wroteAt = performance.now();
      }
      for (const pending of group) {
        if (failures.has(pending)) pending.reject(translate(failures.get(pending)));
        else pending.resolve();
      }
    } catch (error) {
      this.wroteAt = -Infinity;
      const queuedAfter = isLocked(error) ? Date.now() - LOCK_TIMEOUT_MS : Infinity;
      for (const pending of group) {
        if (pending.queuedAt > queuedAfter) this.waiting.push(pending);
        else pending.reject(translate(error));
      }
      if (this.waiting.length > 0) setTimeout(() => this.flush(), LOCK_POLL_MS);
    }
  }

  private write(statement: Statement): void {
    const { changes } = this.prepare(statement).run(...statement.values);
    if (statement.isGuard && changes === 0) throw new Conflict();
  }

  private prepare({ parts }: Statement): Sqlite.Statement<SqlValue[]> {
    let prepared = this.prepared.get(parts);
    if (!prepared) {
      this.prepared.set(parts, (prepared = this.connection.prepare<SqlValue[]>(parts.join('?'))));
    }
    return prepared;
  }
}

function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

function isLocked(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error));
}

function translate(error: unknown): unknown {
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
