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

export async function exportCommand(added: readonly GameCommands[]): Promise<Command> {
  const tests = new Command('tests').description(
    "Write a sample of an added game's checks, for its students.",
  );
  addGameOption(tests).showHelpAfterError(NEEDS_MODULE);
  const command = new Command('export')
    .description('Write tests that run without gridref.')
    .addCommand(tests);
  for (const { exportTests, otherExports } of [...GAME_COMMANDS, ...added]) {
    if (exportTests) tests.addCommand(await exportTests());
    for (const other of (await otherExports?.()) ?? []) command.addCommand(other);
  }
  return command;
}
