#!/usr/bin/env node
import { Command } from 'commander';
import { run } from '../platform/cli/run';
import { packageVersion } from '../platform/package';

/** Loaded on demand, so that no command waits for the libraries of the others. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./commands/serve.js')).serveCommand()],
  ['play', async () => (await import('../games/boxed-in/commands/play.js')).playCommand()],
  ['grade', async () => (await import('../autograder/commands/grade.js')).gradeCommand()],
  ['check', async () => (await import('../autograder/commands/check.js')).checkCommand()],
  ['roster', async () => (await import('../course/people/commands/roster.js')).rosterCommand()],
  ['token', async () => (await import('../course/people/commands/token.js')).tokenCommand()],
  [
    'assignment',
    async () => (await import('../course/assignments/commands/assignment.js')).assignmentCommand(),
  ],
  ['grades', async () => (await import('../course/grades/commands/grades.js')).gradesCommand()],
  ['levels', async () => (await import('../games/boxed-in/commands/levels.js')).levelsCommand()],
  ['solve', async () => (await import('../games/boxed-in/commands/solve.js')).solveCommand()],
  ['generate', async () => (await import('../games/boxed-in/commands/generate.js')).generateCommand()],
  ['backup', async () => (await import('./commands/backup.js')).backupCommand()],
  ['prune', async () => (await import('../play/commands/prune.js')).pruneCommand()],
  ['db', async () => (await import('./commands/db.js')).dbCommand()],
]);

async function main(): Promise<void> {
  const program = new Command('gridref')
    .description('The referee for grid games: plays Boxed In and CHASER, and marks programs that do.')
    .version(packageVersion())
    .enablePositionalOptions();
  const named = COMMANDS.get(process.argv[2]);
  for (const load of named ? [named] : COMMANDS.values()) program.addCommand(await load());
  await run(program);
}

void main();
