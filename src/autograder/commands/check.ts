import { Command } from 'commander';
import { listGames } from '../../games';

export async function checkCommand(): Promise<Command> {
  const command = new Command('check')
    .description("Mark a student's own version of a game against the rules.")
    .enablePositionalOptions();
  for (const { commands } of listGames()) if (commands.check) command.addCommand(await commands.check());
  return command;
}
