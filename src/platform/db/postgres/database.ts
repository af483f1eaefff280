import { setTimeout as sleep } from 'node:timers/promises';
import { Client, DatabaseError, type Pool, type PoolClient, type PoolConfig, type QueryConfig } from 'pg';
import { Refusal } from '../../errors';
import { resume, resumeRead } from '../../fairness/scheduler';
import { groupBy } from '../../group-by';
import { Conflict } from '../conflict';
import {
  type ChangeListener,
  type Database,
  MAX_WAITING_COMMITS,
  overloaded,
  sql,
  type Statement,
} from '../database';
import { nameOf } from '../location';
import { cannotOpen } from '../migrations';
import { bulkQueryOf, BulkReads, GATHER_MS } from './bulk';
import {
  causeOf,
  certificateAdvice,
  configFor,
  isReadOnly,
  notAnswering,
  preparer,
  quietPool,
  storable,
  translate,
} from './connection';
import { migrate } from './migrate';
import { ReplicaNotifications } from './notifications';

interface Pending {
  readonly statements: readonly Statement[];
  readonly queuedAt: number;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

/** A load balancer needs its answer long before a stalled commit gives up. */
const PING_TIMEOUT_MS = 3_000;
const READERS = 6;
const WRITERS = 4;
/** Transactions under way at once. The second is for when the first is slow. */
const GROUPS = 2;
/** How long a change may wait for its turn, behind others that are waiting for a lock or a slow disk. */
const TIMEOUT_MS = 5_000;

/** An acknowledged change must be on disk, even on a server that is set to say so sooner. */
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`;
const BEGIN_ONE = `${BEGIN}; SET LOCAL lock_timeout = '2s'`;
/** Two groups can lock the same rows in opposite orders. Giving up soon beats waiting for the deadlock check. */
const BEGIN_GROUP = `${BEGIN}; SET LOCAL lock_timeout = '100ms'`;

/** PostgreSQL with group commit. A group that fails is halved until the change at fault fails alone. */
export class PostgresDatabase implements Database {
  readonly isShared = true;
  private readonly readers: Pool;
  private readonly writers: Pool;
  private readonly notifications: ReplicaNotifications;
  private readonly waiting: Pending[] = [];
  private readonly bulkReads: BulkReads;
  private groups = 0;
  private gathering?: NodeJS.Timeout;

  private constructor(config: PoolConfig) {
    this.readers = quietPool({ ...config, max: READERS, query_timeout: 12_000 });
    this.bulkReads = new BulkReads(this.readers);
    this.writers = quietPool({ ...config, max: WRITERS, query_timeout: 30_000, pipeline: true });
    this.notifications = new ReplicaNotifications({ ...config, query_timeout: 5_000, pipeline: true });
  }

  static async open(url: string): Promise<PostgresDatabase> {
    const config = configFor(url);
    let client: Client | undefined;
    try {
      client = new Client(config).on('error', () => undefined);
      await client.connect();
      await migrate(client, nameOf(url));
    } catch (error) {
      throw error instanceof Refusal
        ? error
        : cannotOpen(nameOf(url), causeOf(error) + certificateAdvice(url, error));
    } finally {
      await client?.end();
    }
    return new PostgresDatabase(config);
  }

  async read<Row>(statement: Statement): Promise<Row[]> {
    try {
      if (statement.isBulk) return await resumeRead(this.bulkReads.read<Row>(statement));
      return (await resumeRead(this.readers.query<Row & object>(queryOf(statement)))).rows;
    } catch (error) {
      throw translate(error);
    }
  }

  commit(statements: readonly Statement[]): Promise<void> {
    const committed = new Promise<void>((resolve, reject) => {
      const pending = { statements, queuedAt: performance.now(), resolve, reject };
      const isStalled = pending.queuedAt - (this.waiting.at(0) ?? pending).queuedAt > TIMEOUT_MS;
      if (isStalled || this.waiting.length >= MAX_WAITING_COMMITS) throw overloaded();
      if (this.waiting.push(pending) > 1) return;
      if (this.groups === 0) setImmediate(() => void this.flush());
      else this.gathering = setTimeout(() => void this.flush(), GATHER_MS);
    });
    return resume(committed);
  }

  announce(gameId: string): void {
    this.notifications.announce(gameId);
  }

  listen(listener: ChangeListener): void {
    this.notifications.add(listener);
  }

  /** A write that changes nothing, because a standby would take an empty commit. */
  ping(): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(notAnswering('no answer in time')), PING_TIMEOUT_MS);
      this.commit([sql`DELETE FROM gridref_migrations WHERE FALSE`])
        .finally(() => clearTimeout(timer))
        .then(resolve, reject);
    });
  }

  async close(): Promise<void> {
    while (this.groups > 0 || this.waiting.length > 0) await sleep(5);
    await Promise.all([this.notifications.close(), this.readers.end(), this.writers.end()]);
  }

  private async flush(): Promise<void> {
    if (this.groups === GROUPS) return;
    this.groups++;
    while (this.waiting.length > 0) {
      clearTimeout(this.gathering);
      await this.settle(this.waiting.splice(0));
      // What has not waited long is left to the other group's turn, or to its timer.
      if (this.groups > 1 && performance.now() - (this.waiting.at(0)?.queuedAt ?? 0) < GATHER_MS / 2) break;
    }
    this.groups--;
  }

  private async settle(changes: readonly Pending[]): Promise<void> {
    const group = refuseOverdue(changes);
    if (group.length === 0) return;
    try {
      const refusal = await this.transact(group.length > 1 ? BEGIN_GROUP : BEGIN_ONE, group);
      if (!refusal) for (const pending of group) pending.resolve();
      else if (group.length === 1) throw refusal;
      else for (const half of halvesOf(group)) await this.settle(half);
    } catch (error) {
      for (const pending of group) pending.reject(translate(error));
    }
  }

  /** Returns the error if nothing was written for certain, and throws it if the outcome is unknown. */
  private async transact(begin: string, group: readonly Pending[]): Promise<Error | undefined> {
    const client = await this.writers.connect();
    try {
      const refusal = await this.write(client, begin, group);
      await client.query(refusal ? 'ROLLBACK' : 'COMMIT');
      // After a failover, only a new connection can reach the new primary.
      client.release(isReadOnly(refusal));
      return refusal;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  private async write(
    client: PoolClient,
    begin: string,
    group: readonly Pending[],
  ): Promise<Error | undefined> {
    const queries = queriesOf(group);
    // The connection is pipelined, so all of these travel together.
    client.connection.stream.cork();
    const sent = [
      client.query(begin),
      ...queries.map((same) => client.query(same.length > 1 ? bulkQueryOf(same) : queryOf(same[0]))),
    ];
    client.connection.stream.uncork();
    try {
      const [, ...results] = await Promise.all(sent);
      const isStale = queries.some(
        (same, index) => same[0].isGuard && (results[index].rowCount ?? 0) < same.length,
      );
      return isStale ? new Conflict() : undefined;
    } catch (error) {
      if (error instanceof DatabaseError) return error;
      throw error;
    }
  }
}

const prepare = preparer('gridref', ({ parts }) =>
  parts.reduce((start, part, index) => `${start}$${index}${part}`),
);

function queryOf(statement: Statement): QueryConfig {
  return { ...prepare(statement), values: statement.values.map(storable) };
}

/** The statements of a group, in sets that each go as one query. Bulk changes go last, and the others stay in order. */
function queriesOf(group: readonly Pending[]): Statement[][] {
  const isBulk = ({ statements }: Pending): boolean => statements.every((statement) => statement.isBulk);
  const statementsOf = (changes: readonly Pending[]): Statement[] =>
    changes.flatMap(({ statements }) => statements);
  return [
    ...statementsOf(group.filter((change) => !isBulk(change))).map((statement) => [statement]),
    ...groupBy(statementsOf(group.filter(isBulk)), ({ parts }) => parts).values(),
  ];
}

/** Returns the changes that have not waited too long. */
function refuseOverdue(changes: readonly Pending[]): Pending[] {
  const queuedAfter = performance.now() - TIMEOUT_MS;
  for (const { queuedAt, reject } of changes) if (queuedAt < queuedAfter) reject(overloaded());
  return changes.filter(({ queuedAt }) => queuedAt >= queuedAfter);
}

function halvesOf(group: readonly Pending[]): Pending[][] {
  const middle = Math.floor(group.length / 2);
  return [group.slice(0, middle), group.slice(middle)];
}
