import { Command } from 'commander';
import { GAME_COMMANDS } from '../../games/commands';

export async function checkCommand(): Promise<Command> {
  const command = new Command('check')
    .description("Mark a student's own version of a game against the rules.")
    .enablePositionalOptions();
  for (const { check } of GAME_COMMANDS) if (check) command.addCommand(await check());
  return command;
}
