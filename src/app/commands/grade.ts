import { readFile } from 'node:fs/promises';
import { Command, Option } from 'commander';
import { inOwnFolder } from '../../autograder/copy-submission';
import { DEFAULT_BUILD_SECONDS } from '../../autograder/languages/build';
import type { Wanted } from '../../autograder/languages/choose';
import { markProgram } from '../../autograder/languages/mark-program';
import { wordsOf } from '../../autograder/languages/named';
import { addMarkingOptions, type MarkingOptions, runMarking } from '../../autograder/marking-command';
import type { Marker } from '../../autograder/reports/result';
import { listModuleFiles } from '../../games';
import { seconds } from '../../platform/cli/options';
import { printError } from '../../platform/cli/terminal';
import { packagePath, realPaths } from '../../platform/paths';
import { addGameOption } from '../../play/commands/game-option';
import { gradeClient, unbuiltClient } from '../grade/grade-client';
import { openSetup, type SetupOptions } from '../grade/setup';
import { STARTER_CLIENTS } from '../starters';

interface Options extends MarkingOptions, SetupOptions {
  readonly build?: string;
  readonly buildTimeout: number;
}

const MAX_BUILD_SECONDS = 3_600;

const HELP = `
The command gets GRIDREF_URL, GRIDREF_TOKEN and GRIDREF_ASSIGNMENT, and starts its own attempt:
  gridref grade assignment.yaml -- python3 client.py

With no command, gridref finds the client in the current folder or in each hand-in, and builds it.
It knows Python, JavaScript, Java, C, C++, Rust, C# and Makefiles.

Without --sandbox, it can read whatever its user can: see docs/teachers/sandbox.md.`;

export function gradeCommand(): Command {
  const command = new Command('grade')
    .description('Run a client against a private server, and mark its attempt at an assignment.')
    .usage('<assignment> [options] [-- <command...>]')
    .argument('<assignment>', 'a YAML or JSON file')
    .argument('[command...]', 'the client and its arguments')
    .option('--build <command>', 'a shell command that builds the client first')
    .option(
      '--build-timeout <seconds>',
      'limit on the CPU time of a build',
      seconds(MAX_BUILD_SECONDS),
      DEFAULT_BUILD_SECONDS,
    )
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
  const { build, buildTimeout: buildSeconds } = options;
  const hidden = staffFiles(file, options);
  const wanted = await describeClient();
  const mark: Marker = async (context) => {
    const setup = await setupFor(context);
    const marked = await inOwnFolder({ ...context, command }, (own) =>
      markProgram({
        ...own,
        ...wanted,
        build,
        buildSeconds,
        staffFiles: realPaths(hidden),
        run: (cwd, words) => gradeClient(setup, { ...context, cwd, command: words }),
        unbuilt: (errors) => unbuiltClient(setup, errors),
      }),
    );
    // An Attempt has no field for it.
    if (options.format === 'json' && marked.note) printError(marked.note);
    return marked;
  };
  const commands = build === undefined ? command : [build, ...command];
  await runMarking({ ...options, commandWords: wordsOf(commands) }, mark, {
    args: [file, ...commands],
    findsSources: commands.length === 0,
    staffFiles: hidden,
  });
}

/** Every client must find its server. A starter is unchanged if only the defaults that a page fills in differ. */
async function describeClient(): Promise<Wanted> {
  const essence = (text: string): string => text.replace(/\bDEFAULT_\w+(\[\])? = .*|\s+/g, '');
  const texts = await Promise.all(
    Object.values(STARTER_CLIENTS).map((name) => readFile(packagePath(name), 'utf8')),
  );
  const starters = new Set(texts.map(essence));
  return { sign: /GRIDREF_|\/v1\//, isStarter: (text) => starters.has(essence(text)) };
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
