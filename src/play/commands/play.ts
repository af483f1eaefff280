import { Command } from 'commander';
import { addGameOption } from '../../app/game-files';
import { listGames } from '../../games';

export async function playCommand(): Promise<Command> {
  const command = new Command('play').description('Play a game in the terminal, with no server.');
  addGameOption(command).showHelpAfterError('An added game needs its module: give --game FILE.');
  for (const { commands } of listGames()) command.addCommand(await commands.play());
  return command;
}
