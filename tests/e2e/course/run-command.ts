import { Command, CommanderError } from 'commander';
import { assignmentCommand } from '../../../src/app/commands/assignment/assignment';
import { auditCommand } from '../../../src/app/commands/audit';
import { gradesCommand } from '../../../src/app/commands/grades';
import { addToCourse, inCourse } from '../../../src/app/commands/open-course';
import { rosterCommand } from '../../../src/app/commands/people/roster';
import { tokenCommand } from '../../../src/app/commands/people/token';
import { levelsCommand } from '../../../src/games/boxed-in/commands/levels';
import { Refusal } from '../../../src/platform/errors';

const COMMANDS = [
  assignmentCommand,
  auditCommand,
  gradesCommand,
  () => levelsCommand({ addToCourse, inCourse }),
  rosterCommand,
  tokenCommand,
];

function keepRunning(command: Command) {
  command.exitOverride().commands.forEach(keepRunning);
  return command;
}

/** Runs a staff command in this process, which is far quicker than starting one. `refusal` is what would exit 2. */
export async function runCommand(args: string[]) {
  const printed = { stdout: '', stderr: '', refusal: '' };
  const spies = (['stdout', 'stderr'] as const).map((stream) =>
    jest.spyOn(process[stream], 'write').mockImplementation((text) => Boolean((printed[stream] += text))),
  );
  const program = COMMANDS.reduce((parent, command) => parent.addCommand(command()), new Command());
  try {
    await keepRunning(program).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof CommanderError)) throw error;
    printed.refusal = error.message;
  } finally {
    spies.forEach((spy) => spy.mockRestore());
  }
  return printed;
}
