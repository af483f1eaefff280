import path from 'node:path';
import { Command, Option } from 'commander';
import { courseCommand, type CourseFlags } from '../../../course/command';
import type { CourseAccess } from '../../../engine/game-definition';
import { COMMAND } from '../../../platform/caller';
import { writeResult } from '../../../platform/cli/files';
import { print, printTable } from '../../../platform/cli/terminal';
import { everyItem } from '../../../platform/paging';
import { Collections } from '../levels/service';
import { CollectionFormat } from '../levels/write';
import { convertCommand } from './levels-convert';
import { importCommand } from './levels-import';

interface ExportFlags extends CourseFlags {
  readonly to?: CollectionFormat;
  readonly out?: string;
}

type OpenCollections = <T>(flags: CourseFlags, work: (collections: Collections) => Promise<T>) => Promise<T>;

const FORMATS = Object.values(CollectionFormat);

export function levelsCommand(course: CourseAccess): Command {
  const open: OpenCollections = (flags, work) =>
    course.inCourse(flags, (context) => work(new Collections(context)));
  return new Command('levels')
    .description('Import, publish and convert Sokoban level files.')
    .addCommand(importCommand(course))
    .addCommand(
      courseCommand('list', 'List the stored collections.').action((flags: CourseFlags) => list(open, flags)),
    )
    .addCommand(onCollection('publish', 'Show a collection to students.').action(publisher(open, true)))
    .addCommand(onCollection('unpublish', 'Hide a collection from students.').action(publisher(open, false)))
    .addCommand(
      onCollection('export', 'Write a stored collection as a file.')
        .addOption(new Option('--to <format>', "(default: from --out's ending, or sok)").choices(FORMATS))
        .option('--out <file>', 'write to this file instead of standard output')
        .action((id: string, flags: ExportFlags) => exportCollection(open, id, flags)),
    )
    .addCommand(
      onCollection('delete', 'Delete a collection. Games and assignments stay.').action(
        (id: string, flags: CourseFlags) => remove(open, id, flags),
      ),
    )
    .addCommand(convertCommand());
}

function onCollection(name: string, description: string): Command {
  return courseCommand(name, description).argument('<collection>', "the collection's id");
}

async function list(open: OpenCollections, flags: CourseFlags): Promise<void> {
  const all = await open(flags, (collections) => everyItem((page) => collections.list(COMMAND, page)));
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

function publisher(
  open: OpenCollections,
  published: boolean,
): (id: string, flags: CourseFlags) => Promise<void> {
  return async (id, flags) => {
    await open(flags, (collections) => collections.setPublished(COMMAND, id, published));
    print(`"${id}" is now ${published ? 'published' : 'hidden from students'}.`);
  };
}

async function exportCollection(open: OpenCollections, id: string, flags: ExportFlags): Promise<void> {
  const ending = path.extname(flags.out ?? '').toLowerCase();
  const format = flags.to ?? FORMATS.find((each) => ending === `.${each}`) ?? CollectionFormat.Sok;
  await writeResult(await open(flags, (collections) => collections.export(COMMAND, id, format)), flags.out);
}

async function remove(open: OpenCollections, id: string, flags: CourseFlags): Promise<void> {
  await open(flags, (collections) => collections.delete(COMMAND, id));
  print(`Deleted "${id}". Games and assignments keep their own copies of its boards.`);
}
