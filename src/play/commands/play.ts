import { Command } from 'commander';
import { addGameOption } from '../../app/game-files';
import type { GameCommands } from '../../engine/game-definition';
import { GAME_COMMANDS } from '../../games/commands';

export async function playCommand(added: readonly GameCommands[]): Promise<Command> {
  const command = new Command('play').description('Play a game in the terminal, with no server.');
  addGameOption(command).showHelpAfterError('An added game needs its module: give --game FILE.');
  for (const { play } of [...GAME_COMMANDS, ...added]) command.addCommand(await play());
  return command;
}
