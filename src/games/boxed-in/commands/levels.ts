import path from 'node:path';
import { Command, Option } from 'commander';
import { courseCommand, type CourseFlags, inCourse } from '../../../app/staff-command';
import { COMMAND } from '../../../platform/caller';
import { writeResult } from '../../../platform/cli/files';
import { printTable } from '../../../platform/cli/format';
import { print } from '../../../platform/cli/terminal';
import { everyItem } from '../../../platform/paging';
import { Collections } from '../levels/service';
import { CollectionFormat } from '../levels/write';
import { convertCommand } from './levels-convert';
import { importCommand } from './levels-import';

interface ExportFlags extends CourseFlags {
  readonly to?: CollectionFormat;
  readonly out?: string;
}

const FORMATS = Object.values(CollectionFormat);

export function levelsCommand(): Command {
  return new Command('levels')
    .description('Import, publish and convert Sokoban level files.')
    .addCommand(importCommand())
    .addCommand(courseCommand('list', 'List the stored collections.').action(list))
    .addCommand(onCollection('publish', 'Show a collection to students.').action(publisher(true)))
    .addCommand(onCollection('unpublish', 'Hide a collection from students.').action(publisher(false)))
    .addCommand(
      onCollection('export', 'Write a stored collection as a file.')
        .addOption(new Option('--to <format>', "(default: from --out's ending, or sok)").choices(FORMATS))
        .option('--out <file>', 'write to this file instead of standard output')
        .action(exportCollection),
    )
    .addCommand(onCollection('delete', 'Delete a collection. Games and assignments stay.').action(remove))
    .addCommand(convertCommand());
}

function onCollection(name: string, description: string): Command {
  return courseCommand(name, description).argument('<collection>', "the collection's id");
}

async function list(flags: CourseFlags): Promise<void> {
  const all = await inCourse(flags, (services) =>
    everyItem((page) => new Collections(services).list(COMMAND, page)),
  );
  printTable(
    ['id', 'levels', 'status', 'title'],
    all.map(({ id, levelCount, published, title }) => [
      id,
      levelCount,
      published ? 'published' : 'hidden',
      title,
    ]),
  );
}

function publisher(published: boolean): (id: string, flags: CourseFlags) => Promise<void> {
  return async (id, flags) => {
    await inCourse(flags, (services) => new Collections(services).setPublished(COMMAND, id, published));
    print(`"${id}" is now ${published ? 'published' : 'hidden from students'}.`);
  };
}

async function exportCollection(id: string, flags: ExportFlags): Promise<void> {
  const ending = path.extname(flags.out ?? '').toLowerCase();
  const format = flags.to ?? FORMATS.find((each) => ending === `.${each}`) ?? CollectionFormat.Sok;
  await writeResult(
    await inCourse(flags, (services) => new Collections(services).export(COMMAND, id, format)),
    flags.out,
  );
}

async function remove(id: string, flags: CourseFlags): Promise<void> {
  await inCourse(flags, (services) => new Collections(services).delete(COMMAND, id));
  print(`Deleted "${id}". Games and assignments keep their own copies of its boards.`);
}
