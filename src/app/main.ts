#!/usr/bin/env node
import { Command } from 'commander';
import type { CommandLoader } from '../engine/game-definition';
import { parse, run } from '../platform/cli/run';
import { packageVersion } from '../platform/package';
import { takeGameFiles } from './game-files';

/** Loaded on demand, so that no command waits for the libraries of the others. */
const COMMANDS = new Map<string, CommandLoader>([
  ['serve', async () => (await import('./commands/serve.js')).serveCommand()],
  ['play', async () => (await import('../play/commands/play.js')).playCommand()],
  ['grade', async () => (await import('../autograder/commands/grade.js')).gradeCommand()],
  ['check', async () => (await import('../autograder/commands/check.js')).checkCommand()],
  ['roster', async () => (await import('../course/people/commands/roster.js')).rosterCommand()],
  ['token', async () => (await import('../course/people/commands/token.js')).tokenCommand()],
  [
    'assignment',
    async () => (await import('../course/assignments/commands/assignment.js')).assignmentCommand(),
  ],
  ['grades', async () => (await import('../course/grades/commands/grades.js')).gradesCommand()],
  ['backup', async () => (await import('./commands/backup.js')).backupCommand()],
  ['prune', async () => (await import('../play/commands/prune.js')).pruneCommand()],
  ['db', async () => (await import('./commands/db.js')).dbCommand()],
]);

async function commandsFor(name: string): Promise<CommandLoader[]> {
  const named = COMMANDS.get(name);
  if (named) return [named];
  const { listGames } = await import('../games/index.js');
  const all = new Map([
    ...COMMANDS,
    ...listGames().flatMap(({ commands }) => Object.entries(commands.others ?? {})),
  ]);
  const ofGame = all.get(name);
  return ofGame ? [ofGame] : [...all.values()];
}

async function main(): Promise<void> {
  const { files, args } = takeGameFiles(process.argv.slice(2));
  if (files.length > 0) await (await import('../games/index.js')).loadGames(files);
  const program = new Command('gridref')
    .description('The referee for grid games: plays Boxed In and CHASER, and marks programs that do.')
    .version(packageVersion())
    .enablePositionalOptions();
  for (const load of await commandsFor(args[0])) program.addCommand(await load());
  await parse(program, args);
}

void run(main);
