import { DatabaseError, Pool, type PoolConfig, type QueryConfig, TypeOverrides, types } from 'pg';
import { messageOf, type Refusal, unavailable } from '../../errors';
import { Conflict } from '../conflict';
import type { SqlValue, Statement } from '../database';

export function configFor(url: string): PoolConfig {
  const numbers = new TypeOverrides();
  numbers.setTypeParser(types.builtins.INT8, Number);
  return {
    connectionString: url,
    application_name: 'gridref',
    types: numbers,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 3_000,
    statement_timeout: 10_000,
    // A lost machine must not keep its locks.
    idle_in_transaction_session_timeout: 10_000,
  };
}

/** PostgreSQL's text cannot hold NUL. */
export function storable(value: SqlValue): SqlValue {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}

/** A lost connection also fails whatever was using it, and that is where it is reported. */
export function quietPool(config: PoolConfig): Pool {
  const ignore = (): void => undefined;
  return new Pool(config).on('error', ignore).on('connect', (client) => client.on('error', ignore));
}

/** A unique or foreign key, a serialisation failure, a deadlock. */
const CONFLICTS = /^(23505|23503|40001|40P01)/;
/** The classes that point to a fault in the query. The rest are about the server or the way to it. */
const BUGS = /^(21|22|23|42(?!501))/;
const READ_ONLY = '25006';

export function translate(error: unknown): unknown {
  const code = error instanceof DatabaseError ? (error.code ?? '') : '';
  if (error instanceof Conflict || CONFLICTS.test(code)) return new Conflict();
  if (BUGS.test(code)) return error;
  return notAnswering(causeOf(error));
}

/** The cause may name hosts and users, so it goes to the log and not to the client. */
export function notAnswering(cause: string): Refusal {
  const refusal = unavailable(
    'The database is not answering. Try again, with the same Idempotency-Key if you sent one.',
  );
  refusal.cause = cause;
  return refusal;
}

export function isReadOnly(error: unknown): boolean {
  return error instanceof DatabaseError && error.code === READ_ONLY;
}

/** A host with several addresses fails with one error for each, and no message of its own. */
export function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors.at(0) : error);
}

/** This driver checks the certificate under `sslmode=require`, and psql does not, so a URL that works there fails here. */
export function certificateAdvice(url: string, error: unknown): string {
  if (!/sslmode=(require|prefer)/.test(url) || !/certificate/i.test(causeOf(error))) return '';
  return '. Add sslrootcert=FILE to the URL to trust it, or uselibpqcompat=true to skip the check as psql does';
}

/** Gives each statement's text a name, under which PostgreSQL keeps its plan. */
export function preparer(
  prefix: string,
  textOf: (statement: Statement) => string,
): (statement: Statement) => QueryConfig {
  const known = new WeakMap<readonly string[], QueryConfig>();
  let count = 0;
  return (statement) => {
    let query = known.get(statement.parts);
    if (!query) {
      query = { name: `${prefix}_${count++}`, text: textOf(statement) };
      known.set(statement.parts, query);
    }
    return query;
  };
}
