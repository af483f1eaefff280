import { Command } from 'commander';
import { addGameOption } from '../../app/game-files';
import { printError } from '../../platform/cli/terminal';
import { gradeClient } from '../grade/grade-client';
import { prepareForGrading } from '../grade/prepare';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../marking-command';
import { inOwnFolder } from '../own-folder';

interface Options extends MarkingOptions {
  readonly levels?: readonly string[];
}

const HELP = `
The command gets GRIDREF_URL, GRIDREF_TOKEN and GRIDREF_ASSIGNMENT, and starts its own attempt:
  gridref grade assignment.yaml -- python3 client.py

This is no sandbox: see docs/teachers/grade.md.`;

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
    .addHelpText('after', HELP);
  return addMarkingOptions(addGameOption(command)).action(grade);
}

async function grade(file: string, command: string[], options: Options): Promise<void> {
  const { levels = [], each, format } = options;
  const shared = each === undefined ? undefined : await prepareForGrading(file, levels);
  // A level file may be given as id=file.
  const staffFiles = [file, ...levels, ...levels.map((level) => level.slice(level.indexOf('=') + 1))];
  await runMarking(
    options,
    async (context) => {
      const deadline = performance.now() + context.timeLimitMs;
      const assignment = shared ?? (await prepareForGrading(file, levels, context.timeLimitMs));
      const marked = await inOwnFolder({ ...context, command, deadline }, (client) =>
        gradeClient(assignment, client),
      );
      // An Attempt has no field for it.
      if (format === 'json' && marked.note) printError(marked.note);
      return marked;
    },
    staffFiles,
  );
}
