import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { unavailable } from '../../errors';
import type { Account } from '../../fairness/account';
import { chargeSince, currentAccount, resume } from '../../fairness/scheduler';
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
  readonly account?: Account;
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

/** A group takes only one change of more statements than this, so that it stays short. */
const LARGE_CHANGE = 500;

/** SQLite with group commit: the changes that arrive together share one transaction and one sync of the disk. */
export class SqliteDatabase implements Database {
  readonly isShared = false;
  private readonly prepared = new WeakMap<readonly string[], Sqlite.Statement<SqlValue[]>>();
  private readonly listeners: ChangeListener[] = [];
  private readonly dataVersion: Sqlite.Statement<[], number>;
  private readonly writeTogether: Sqlite.Transaction<(group: readonly Pending[]) => void>;
  private readonly writeApart: Sqlite.Transaction<(group: readonly Pending[]) => Map<Pending, unknown>>;
  private waiting: Pending[] = [];
  private wroteAt = -Infinity;

  constructor(private readonly connection: Sqlite.Database) {
    // Waiting for a lock inside the driver would stall every other request.
    connection.pragma('busy_timeout = 0');
    this.dataVersion = connection.prepare<[], number>('PRAGMA data_version').pluck();
    this.writeTogether = connection.transaction((group: readonly Pending[]) => {
      for (const pending of group) this.write(pending);
    });
    // Nested in the group's transaction, this runs under a savepoint, so a change fails alone.
    const writeOne = connection.transaction((pending: Pending) => this.write(pending));
    this.writeApart = connection.transaction((group: readonly Pending[]) => {
      const failures = new Map<Pending, unknown>();
      for (const pending of group) {
        try {
          writeOne(pending);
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
      await resume(sleep(LOCK_POLL_MS));
    }
  }

  commit(statements: readonly Statement[]): Promise<void> {
    const committed = new Promise<void>((resolve, reject) => {
      if (this.waiting.length >= MAX_WAITING_COMMITS) throw overloaded();
      const pending = { statements, account: currentAccount(), queuedAt: Date.now(), resolve, reject };
      if (this.waiting.push(pending) === 1) setImmediate(() => this.flush());
    });
    return resume(committed);
  }

  foreignVersion(): number | undefined {
    try {
      return this.dataVersion.get();
    } catch {
      // The query that is then made in its place waits for the lock, or says what is wrong.
      return undefined;
    }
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
    const group = this.takeGroup();
    let pauseMs = 0;
    try {
      const failures = this.writeGroup(group);
      if (failures.size === 0 && group.some(({ statements }) => statements.length > 0)) {
        this.wroteAt = performance.now();
      }
      for (const pending of group) {
        if (failures.has(pending)) pending.reject(translate(failures.get(pending)));
        else pending.resolve();
      }
    } catch (error) {
      this.wroteAt = -Infinity;
      pauseMs = LOCK_POLL_MS;
      const queuedAfter = isLocked(error) ? Date.now() - LOCK_TIMEOUT_MS : Infinity;
      this.waiting.unshift(...group.filter(({ queuedAt }) => queuedAt > queuedAfter));
      for (const { queuedAt, reject } of group) if (queuedAt <= queuedAfter) reject(translate(error));
    }
    if (this.waiting.length > 0) setTimeout(() => this.flush(), pauseMs);
  }

  private takeGroup(): Pending[] {
    const all = this.waiting;
    const later = all.filter(({ statements }) => statements.length > LARGE_CHANGE).slice(1);
    this.waiting = later;
    return later.length === 0 ? all : all.filter((pending) => !later.includes(pending));
  }

  /** Gives the changes that failed. Savepoints cost a copy of each page, so they are used only once one has. */
  private writeGroup(group: readonly Pending[]): Map<Pending, unknown> {
    try {
      this.writeTogether.immediate(group);
      return new Map();
    } catch (error) {
      if (isLocked(error) || group.length === 1) throw error;
      return this.writeApart.immediate(group);
    }
  }

  private write({ statements, account }: Pending): void {
    const startedAt = performance.now();
    try {
      for (const statement of statements) {
        const prepared = this.prepare(statement);
        const isFound = prepared.reader
          ? prepared.pluck().get(...statement.values) !== undefined
          : prepared.run(...statement.values).changes > 0;
        if (statement.isGuard && !isFound) throw new Conflict();
      }
    } finally {
      chargeSince(startedAt, account);
    }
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
