import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { isUnavailable } from '../../errors';
import { chargeCommit, currentAccount, resume } from '../../fairness/scheduler';
import {
  type ChangeListener,
  type Database,
  MAX_WAITING_COMMITS,
  overloaded,
  sql,
  type Statement,
} from '../database';
import { isLocked, LOCK_POLL_MS, LOCK_TIMEOUT_MS, preparerOf, translate } from './connection';
import { GroupCommit, type Writer } from './group-commit';

/** How long a write that succeeded stands as proof that the disk has room. */
const TRUST_WRITE_MS = 1_000;
/** More than a move writes. */
const PING_BYTES = 16 * 1024;

export class SqliteDatabase implements Database {
  readonly isShared = false;
  private readonly prepare: ReturnType<typeof preparerOf>;
  private readonly listeners: ChangeListener[] = [];
  private waiting = 0;
  private wroteAt = -Infinity;

  /** Without a `writer`, it commits in this thread, as a database in memory must. */
  constructor(
    private readonly connection: Sqlite.Database,
    private readonly writer: Writer = new GroupCommit(connection),
  ) {
    this.prepare = preparerOf(connection);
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
    return this.waiting < MAX_WAITING_COMMITS ? resume(this.write(statements)) : Promise.reject(overloaded());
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
    await this.writer.close();
    this.connection.close();
  }

  private async write(statements: readonly Statement[]): Promise<void> {
    const account = currentAccount();
    this.waiting++;
    try {
      chargeCommit(await this.writer.commit(statements), account);
      if (statements.length > 0) this.wroteAt = performance.now();
    } catch (error) {
      if (isUnavailable(error)) this.wroteAt = -Infinity;
      throw error;
    } finally {
      this.waiting--;
    }
  }
}
