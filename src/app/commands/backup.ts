import { Command } from 'commander';
import { addDbOption } from '../../course/command';
import { print } from '../../platform/cli/terminal';
import { isPostgres } from '../../platform/db/open';
import { backUp } from '../../platform/db/sqlite/backup';
import { ErrorCode, Refusal } from '../../platform/errors';
import { dbOf } from '../settings';
import { requireExisting } from './open-course';

export function backupCommand(): Command {
  const command = new Command('backup')
    .description('Write a checked snapshot of a SQLite database, even while a server is using it.')
    .argument('<file>', 'the new file to write');
  return addDbOption(command)
    .addHelpText('after', '\nA backup is itself a database. To restore it, serve a copy of it with --db.')
    .action((file: string, flags: { db?: string }) => backUpTo(file, dbOf(flags)));
}

function backUpTo(file: string, db: string): void {
  if (isPostgres(db)) {
    throw new Refusal(
      ErrorCode.InvalidInput,
      'PostgreSQL has its own tool for backups: pg_dump --format=custom --file=FILE "$GRIDREF_DB".',
    );
  }
  backUp(requireExisting(db), file);
  print(`Backed up ${db} to ${file}.`);
}
