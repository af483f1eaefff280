import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { print, Progress, table } from '../../platform/cli/terminal';
import { copyDatabase, type CopyProgress } from '../../platform/db/copy';
import type { Database } from '../../platform/db/database';
import { nameOf } from '../../platform/db/location';
import { isPostgres, openDatabase } from '../../platform/db/open';
import { IN_MEMORY } from '../../platform/db/sqlite/open';
import { invalid, notFound, unavailable } from '../../platform/errors';

export function dbCommand(): Command {
  const copyCommand = new Command('copy')
    .description('Copy a whole course between SQLite and PostgreSQL, and verify the copy.')
    .argument('<from>', 'a database file or a postgres:// URL')
    .argument('<to>', 'a new file, or the URL of an empty database')
    .addHelpText('after', '\nStop the servers first. PGPASSWORD keeps a password off the command line.')
    .action(copy);
  return new Command('db').description('Work with whole databases.').addCommand(copyCommand);
}

async function copy(from: string, to: string): Promise<void> {
  if (!isPostgres(from) && !existsSync(from)) throw notFound(`database at ${nameOf(from)}`);
  if (to === IN_MEMORY || to.trim() === '') throw invalid('<to>', 'must be a file or a postgres:// URL');
  const counts = await withDatabase(from, (source) =>
    withDatabase(to, (target) => withProgress((progress) => copyDatabase(source, target, progress))),
  );
  process.stdout.write(table(['table', 'rows'], [...counts]));
  print(`Copied ${nameOf(from)} to ${nameOf(to)}, and verified every row.`);
}

async function withDatabase<T>(location: string, work: (db: Database) => Promise<T>): Promise<T> {
  const db = await openDatabase(location);
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

/** A signal stops the copy at its next step, so that it can take back what it has written. */
async function withProgress<T>(work: (progress: CopyProgress) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(unavailable('The copy was interrupted.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const lines = { Copying: new Progress('Copying'), Verifying: new Progress('Verifying') };
  try {
    return await work((stage, done, total) => {
      stop.signal.throwIfAborted();
      lines[stage].update(done, total);
    });
  } finally {
    lines.Verifying.clear();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
