import { Command } from 'commander';
import { addDbOption } from '../../course/command';
import { wholeNumber } from '../../platform/cli/options';
import { print } from '../../platform/cli/terminal';
import { formatCount } from '../../platform/limits';
import { inCourse } from './open-course';

interface PruneFlags {
  readonly olderThan: number;
  readonly dryRun: boolean;
  readonly db?: string;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_DAYS = 36_500;

export function pruneCommand(): Command {
  const command = new Command('prune')
    .description('Delete old anonymous games. Games made with a token are always kept.')
    .requiredOption('--older-than <days>', 'days since the last move', wholeNumber(0, MAX_DAYS))
    .option('--dry-run', 'only count them', false);
  return addDbOption(command).action(prune);
}

async function prune({ olderThan, dryRun, db }: PruneFlags): Promise<void> {
  const time = Date.now() - olderThan * DAY_MS;
  const count = await inCourse({ db }, ({ games }) => games.prune(time, { dryRun }));
  const games = `${formatCount(count)} anonymous ${count === 1 ? 'game' : 'games'}`;
  print(
    `${dryRun ? 'Would delete' : 'Deleted'} ${games} last played before ${new Date(time).toISOString()}.`,
  );
}
