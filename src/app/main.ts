#!/usr/bin/env node
import { Command } from 'commander';
import type { GameCommands } from '../engine/game-definition';
import { GAME_COMMANDS } from '../games/commands';
import { parse, run } from '../platform/cli/run';
import { packageVersion } from '../platform/package';
import { takeGameFiles } from './game-files';

/** Loaded on demand, so that no command waits for the libraries of the others. */
const COMMANDS = new Map<string, (added: readonly GameCommands[]) => Promise<Command>>([
  ['serve', async () => (await import('./commands/serve.js')).serveCommand()],
  ['play', async (added) => (await import('../play/commands/play.js')).playCommand(added)],
  ['grade', async () => (await import('../autograder/commands/grade.js')).gradeCommand()],
  ['check', async () => (await import('../autograder/commands/check.js')).checkCommand()],
  ['roster', async () => (await import('../course/people/commands/roster.js')).rosterCommand()],
  ['token', async () => (await import('../course/people/commands/token.js')).tokenCommand()],
  [
    'assignment',
    async () => (await import('../course/assignments/commands/assignment.js')).assignmentCommand(),
  ],
  ['grades', async () => (await import('../course/grades/commands/grades.js')).gradesCommand()],
  ['audit', async () => (await import('../course/audit/commands/audit.js')).auditCommand()],
  ...GAME_COMMANDS.flatMap(({ others = {} }) => Object.entries(others)),
  ['backup', async () => (await import('./commands/backup.js')).backupCommand()],
  ['prune', async () => (await import('../play/commands/prune.js')).pruneCommand()],
  ['db', async () => (await import('./commands/db.js')).dbCommand()],
]);

async function main(): Promise<void> {
  const { files, args } = takeGameFiles(process.argv.slice(2));
  const games = files.length > 0 ? await (await import('../games/index.js')).loadGames(files) : [];
  const added = games.map(({ commands }) => commands);
  const program = new Command('gridref')
    .description('The referee for grid games: plays Boxed In and CHASER, and marks programs that do.')
    .version(packageVersion())
    .enablePositionalOptions();
  const named = COMMANDS.get(args[0]);
  for (const load of named ? [named] : COMMANDS.values()) program.addCommand(await load(added));
  await parse(program, args);
}

void run(main);
