import path from 'node:path';
import type { Command } from 'commander';
import { courseCommand, type CourseFlags, withFileName } from '../../../course/command';
import type { CourseAccess } from '../../../engine/game-definition';
import { COMMAND } from '../../../platform/caller';
import { encodingOption } from '../../../platform/cli/options';
import { counted, print, printError, Progress } from '../../../platform/cli/terminal';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import { describeRejection } from '../levels/read';
import { Collections, slugOf } from '../levels/service';
import { readLevelFile } from './levels-convert';

interface ImportFlags extends CourseFlags {
  readonly id?: string;
  readonly encoding?: string;
  readonly publish?: boolean;
}

export function importCommand(course: CourseAccess): Command {
  return courseCommand('import', 'Store level files as collections.')
    .argument('<files...>', '.xsb, .sok, .txt or .slc files')
    .option('--id <id>', "the collection's id, for one file (default: from the file's name)")
    .option('--publish', 'show the levels to students at once')
    .addOption(encodingOption('each file'))
    .action((files: string[], flags: ImportFlags) => importFiles(course, files, flags));
}

async function importFiles(
  course: CourseAccess,
  files: readonly string[],
  flags: ImportFlags,
): Promise<void> {
  if (files.length === 1) return importFile(course, files[0], flags);
  if (flags.id !== undefined) throw invalid('--id', 'names one collection; give one file with it');
  let failures = 0;
  for (const file of files) {
    await importFile(course, file, flags).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      printError(`gridref: ${error.message}`);
      failures++;
    });
  }
  if (failures > 0) {
    throw new Refusal(
      ErrorCode.InvalidInput,
      `Imported ${files.length - failures} of ${files.length} files.`,
    );
  }
}

async function importFile(course: CourseAccess, file: string, flags: ImportFlags): Promise<void> {
  const contents = await readLevelFile(file, flags.encoding);
  const progress = new Progress(`Storing ${file}`);
  const options = {
    id: flags.id ?? (slugOf(path.parse(file).name) || undefined),
    published: flags.publish ?? false,
    onProgress: (done: number, total: number) => progress.update(done, total),
  };
  const { id, levelCount, rejected, published } = await course
    .addToCourse(flags, (context) =>
      new Collections(context).import(COMMAND, contents, options).catch(withFileName(file)),
    )
    .finally(() => progress.clear());

  for (const level of rejected) printError(`${file}: ${describeRejection(level)}`);
  const losses = rejected.length > 0 ? `, and rejected ${rejected.length}` : '';
  print(`${file}: imported ${counted(levelCount, 'level')} as "${id}"${losses}.`);
  print(
    published
      ? `  Published: a game starts from {"level": "${id}/${contents.levels[0].index}"}.`
      : `  Hidden from students until you publish it: gridref levels publish ${id}`,
  );
  print(`  It was read as ${contents.encoding}.`);
}
