import { Command } from 'commander';
import { listGames } from '../../games';

export async function playCommand(): Promise<Command> {
  const command = new Command('play').description('Play a game in the terminal, with no server.');
  for (const { commands } of listGames()) command.addCommand(await commands.play());
  return command;
}
