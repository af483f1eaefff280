import { Command } from 'commander';
import type { GameCommands } from '../../engine/game-definition';
import { GAME_COMMANDS } from '../../games/commands';
import { addGameOption } from '../../play/commands/game-option';

// The commands that have one subcommand for each game.

const NEEDS_MODULE = 'An added game needs its module: give --game FILE.';

export async function playCommand(added: readonly GameCommands[]): Promise<Command> {
  const command = new Command('play').description('Play a game in the terminal, with no server.');
  addGameOption(command).showHelpAfterError(NEEDS_MODULE);
  for (const { play } of [...GAME_COMMANDS, ...added]) command.addCommand(await play());
  return command;
}

export async function checkCommand(added: readonly GameCommands[]): Promise<Command> {
  const command = new Command('check')
    .description("Mark a student's own version of a game against the rules.")
    .enablePositionalOptions();
  addGameOption(command).showHelpAfterError(NEEDS_MODULE);
  for (const { check } of [...GAME_COMMANDS, ...added]) if (check) command.addCommand(await check());
  return command;
}
