import { existsSync } from 'node:fs';
import { storeOn } from '../course/store';
import { nameOf } from '../platform/db/location';
import { isPostgres, openDatabase } from '../platform/db/open';
import { ErrorCode, Refusal } from '../platform/errors';
import { DEFAULT_POLICY } from '../play/policy';
import { Services } from './services';
import { dbOf } from './settings';

/** A mistyped path should not quietly become a new, empty course. */
export function requireExisting(location: string): string {
  if (isPostgres(location) || existsSync(location)) return location;
  throw new Refusal(
    ErrorCode.NotFound,
    `There is no database at ${nameOf(location)}. Name it with --db or GRIDREF_DB.`,
  );
}

/** Runs a staff command on the database itself, whether or not a server is using it. */
export async function withServices<T>(
  flags: { readonly db?: string },
  { mayCreate }: { readonly mayCreate: boolean },
  work: (services: Services) => Promise<T>,
): Promise<T> {
  const location = mayCreate ? dbOf(flags) : requireExisting(dbOf(flags));
  const services = await Services.open(storeOn(await openDatabase(location)), DEFAULT_POLICY);
  try {
    return await work(services);
  } finally {
    await services.close();
  }
}
