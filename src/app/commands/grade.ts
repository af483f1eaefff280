import { Command, Option } from 'commander';
import { inOwnFolder } from '../../autograder/copy-submission';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../../autograder/marking-command';
import type { Marker } from '../../autograder/reports/result';
import { listModuleFiles } from '../../games';
import { printError } from '../../platform/cli/terminal';
import { addGameOption } from '../../play/commands/game-option';
import { gradeClient } from '../grade/grade-client';
import { openSetup, type SetupOptions } from '../grade/setup';

interface Options extends MarkingOptions, SetupOptions {}

const HELP = `
The command gets GRIDREF_URL, GRIDREF_TOKEN and GRIDREF_ASSIGNMENT, and starts its own attempt:
  gridref grade assignment.yaml -- python3 client.py

Without --sandbox, it can read whatever its user can: see docs/teachers/sandbox.md.`;

export function gradeCommand(): Command {
  const command = new Command('grade')
    .description('Run a client against a private server, and mark its attempt at an assignment.')
    .usage('<assignment> [options] -- <command...>')
    .argument('<assignment>', 'a YAML or JSON file')
    .argument('<command...>', 'the client and its arguments')
    .option(
      '--levels <[id=]file>',
      'a collection that the assignment names; may be repeated',
      (value: string, earlier: string[] | undefined) => [...(earlier ?? []), value],
    )
    .option(
      '--seed <text>',
      'fixes the deals and their chance (default: new ones; --each tells you its seed)',
    )
    .addOption(
      new Option(
        '--seed-file <file>',
        'read the seed from a file, so that no command line shows it',
      ).conflicts('seed'),
    )
    .option('--replays <dir>', "save each game's moves, and a replay that opens in a browser")
    .addHelpText('after', HELP);
  return addMarkingOptions(addGameOption(command)).action(grade);
}

async function grade(file: string, command: string[], options: Options): Promise<void> {
  const setupFor = await openSetup(file, options);
  const mark: Marker = async (context) => {
    const setup = await setupFor(context);
    const marked = await inOwnFolder({ ...context, command }, (client) => gradeClient(setup, client));
    // An Attempt has no field for it.
    if (options.format === 'json' && marked.note) printError(marked.note);
    return marked;
  };
  await runMarking(options, mark, { args: [file, ...command], staffFiles: staffFiles(file, options) });
}

function staffFiles(assignment: string, { levels = [], seedFile, replays }: Options): string[] {
  return [
    assignment,
    // A level file may be given as id=file.
    ...levels.flatMap((level) => [level, level.slice(level.indexOf('=') + 1)]),
    ...listModuleFiles().map(({ path }) => path),
    ...[seedFile, replays].filter((place) => place !== undefined),
  ];
}
