import { readdirSync, readFileSync } from 'node:fs';
import { ErrorCode, Refusal } from '../errors';
import { packagePath } from '../package';

/** The scripts that take a database from the format `version` to this release's, oldest first. */
export function migrationsAfter(version: number, database: string): { version: number; script: string }[] {
  const files = readdirSync(packagePath('migrations'))
    .filter((name) => name.endsWith('.sql'))
    .sort();
  if (version > files.length) {
    const formats = `its format is ${version}, and this release knows up to ${files.length}`;
    throw cannotOpen(database, `it is from a newer release (${formats}). Upgrade gridref`);
  }
  return files.slice(version).map((name) => ({
    version: Number.parseInt(name, 10),
    script: readFileSync(packagePath('migrations', name), 'utf8'),
  }));
}

export function cannotOpen(database: string, cause: string): Refusal {
  return new Refusal(ErrorCode.Unavailable, `Cannot use the database ${database}: ${cause}.`);
}
