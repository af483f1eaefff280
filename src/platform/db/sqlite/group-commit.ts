import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { Conflict } from '../conflict';
import type { Statement } from '../database';
import { isLocked, LOCK_POLL_MS, LOCK_TIMEOUT_MS, preparerOf, translate } from './connection';

export interface Writer {
  /** As a Database's. It gives the milliseconds that the change's own statements took. */
  commit(statements: readonly Statement[]): Promise<number>;
  /** Waits for the commits under way. */
  close(): Promise<void>;
}

interface Pending {
  readonly statements: readonly Statement[];
  readonly queuedAt: number;
  readonly resolve: (ms: number) => void;
  readonly reject: (error: unknown) => void;
  ms: number;
}

/** A change with more values than this takes milliseconds to write. */
const LARGE_CHANGE = 2_500;

function isLarge({ statements }: Pending): boolean {
  return statements.reduce((sum, { values }) => sum + values.length, 0) > LARGE_CHANGE;
}

/** The changes that arrive together share one transaction and one sync of the disk. */
export class GroupCommit implements Writer {
  private readonly prepare: ReturnType<typeof preparerOf>;
  private readonly writeTogether: Sqlite.Transaction<(group: readonly Pending[]) => void>;
  private readonly writeApart: Sqlite.Transaction<(group: readonly Pending[]) => Map<Pending, unknown>>;
  private waiting: Pending[] = [];
  private tookLarge = false;

  constructor(connection: Sqlite.Database) {
    this.prepare = preparerOf(connection);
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

  commit(statements: readonly Statement[]): Promise<number> {
    return new Promise((resolve, reject) => {
      const pending = { statements, queuedAt: Date.now(), resolve, reject, ms: 0 };
      if (this.waiting.push(pending) === 1) setImmediate(() => this.flush());
    });
  }

  async close(): Promise<void> {
    while (this.waiting.length > 0) await sleep(LOCK_POLL_MS);
  }

  private flush(): void {
    const group = this.takeGroup();
    let pauseMs = 0;
    try {
      const failures = this.writeGroup(group);
      for (const pending of group) {
        if (failures.has(pending)) pending.reject(translate(failures.get(pending)));
        else pending.resolve(pending.ms);
      }
    } catch (error) {
      pauseMs = LOCK_POLL_MS;
      const queuedAfter = isLocked(error) ? Date.now() - LOCK_TIMEOUT_MS : Infinity;
      this.waiting.unshift(...group.filter(({ queuedAt }) => queuedAt > queuedAfter));
      for (const { queuedAt, reject } of group) if (queuedAt <= queuedAfter) reject(translate(error));
    }
    if (this.waiting.length > 0) setTimeout(() => this.flush(), pauseMs);
  }

  /** All the small changes, or one large one. They take turns, so that a move waits for one large change at most. */
  private takeGroup(): Pending[] {
    const all = this.waiting;
    const large = all.filter(isLarge);
    this.tookLarge = large.length === all.length || (large.length > 0 && !this.tookLarge);
    const group = this.tookLarge ? large.slice(0, 1) : all.filter((pending) => !large.includes(pending));
    this.waiting = this.tookLarge ? all.filter((pending) => pending !== large[0]) : large;
    return group;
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

  private write(pending: Pending): void {
    const startedAt = performance.now();
    for (const statement of pending.statements) {
      const prepared = this.prepare(statement);
      const isFound = prepared.reader
        ? prepared.pluck().get(...statement.values) !== undefined
        : prepared.run(...statement.values).changes > 0;
      if (statement.isGuard && !isFound) throw new Conflict();
    }
    pending.ms = performance.now() - startedAt;
  }
}
