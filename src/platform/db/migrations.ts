import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ErrorCode, Refusal } from '../errors';
import { packagePath } from '../paths';

export const MIGRATIONS_FOLDER = packagePath('migrations');

const FILE_NAME = /^\d{3}-[\w-]+(\.postgres)?\.sql$/;
const POSTGRES_ENDING = '.postgres.sql';

export interface Migration {
  /** The format that it leads to. */
  readonly version: number;
  /** The text of `NNN-name.sql`, which is written for SQLite. */
  readonly script: string;
  /** The text of `NNN-name.postgres.sql`, where there is one. */
  readonly postgresScript?: string;
}

/** The migrations that take a database from the format `version` to this release's, oldest first. */
export function migrationsAfter(version: number, database: string, folder: string): Migration[] {
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('.sql') && !name.startsWith('.'))
    .sort();
  const scripts = files.filter((name) => !name.endsWith(POSTGRES_ENDING));
  const fault = namingFault(files, scripts) ?? numberingFault(scripts);
  if (fault) throw cannotOpen(database, `the migrations in ${folder} cannot be run, because ${fault}`);
  if (version > scripts.length) {
    const formats = `its format is ${version}, and this release knows up to ${scripts.length}`;
    throw cannotOpen(database, `it is from a newer release (${formats}). Upgrade gridref`);
  }
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8');
  return scripts.slice(version).map((name) => {
    const twin = name.replace(/\.sql$/, POSTGRES_ENDING);
    return {
      version: numberOf(name),
      script: read(name),
      postgresScript: files.includes(twin) ? read(twin) : undefined,
    };
  });
}

function numberOf(name: string): number {
  return Number.parseInt(name, 10);
}

function namingFault(files: string[], scripts: string[]): string | undefined {
  for (const name of files) {
    if (!FILE_NAME.test(name)) return `${name} is not named NNN-name.sql or NNN-name${POSTGRES_ENDING}`;
    const script = name.replace(POSTGRES_ENDING, '.sql');
    if (!scripts.includes(script)) return `${name} has no ${script} beside it`;
  }
  return undefined;
}

/** A database stores only how many migrations it has had, so they must count from 1 in steps of 1. */
function numberingFault(scripts: string[]): string | undefined {
  const index = scripts.findIndex((name, place) => numberOf(name) !== place + 1);
  if (index === -1) return undefined;
  const name = scripts[index];
  return index > 0 && numberOf(name) === index
    ? `${scripts[index - 1]} and ${name} have the same number. Give the newer one the next free number`
    : `${name} stands where number ${index + 1} should. Number them from 001, with no gaps`;
}

export function cannotOpen(database: string, cause: string): Refusal {
  return new Refusal(ErrorCode.Unavailable, `Cannot use the database ${database}: ${cause}.`);
}
