import { type Command, CommanderError } from 'commander';
import { Refusal } from '../errors';
import { plainCause } from './files';
import { printError } from './terminal';

/** The exit status for any fault on the user's side: a bad flag, file or setting. */
const EXIT_REFUSED = 2;

/** Runs a program. A refusal is one clear message; only a bug shows a stack. */
export async function run(main: () => Promise<void>): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    printError(`gridref: Cannot write to standard output: ${plainCause(error)}.`);
    process.exit(EXIT_REFUSED);
  });
  try {
    await main();
  } catch (error) {
    if (error instanceof Refusal) printError(`gridref: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_REFUSED;
  }
}

/** Runs the command that `args` name. */
export async function parse(program: Command, args: readonly string[]): Promise<void> {
  throwInsteadOfExiting(program);
  await program.parseAsync(args, { from: 'user' });
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride();
  command.commands.forEach(throwInsteadOfExiting);
}
