import { Command } from 'commander';
import { checkBoxedInCommand } from '../../games/boxed-in/commands/check';
import { checkChaserCommand } from '../../games/chaser/commands/check';

export function checkCommand(): Command {
  return new Command('check')
    .description("Mark a student's own version of a game against the rules.")
    .enablePositionalOptions()
    .addCommand(checkBoxedInCommand())
    .addCommand(checkChaserCommand());
}
