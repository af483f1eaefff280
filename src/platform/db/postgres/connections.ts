import { Pool, type PoolConfig, TypeOverrides, types } from 'pg';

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

/** A lost connection also fails whatever was using it, and that is where it is reported. */
export function quietPool(config: PoolConfig): Pool {
  const ignore = (): void => undefined;
  return new Pool(config).on('error', ignore).on('connect', (client) => client.on('error', ignore));
}
