import { Command } from 'commander';
import {
  addToCourse,
  withFileName,
  courseCommand,
  type CourseFlags,
  inCourse,
  dryRunInCourse,
} from '../../../app/staff-command';
import { COMMAND, Role } from '../../../platform/caller';
import { readUserFile } from '../../../platform/cli/files';
import { counted, printTable } from '../../../platform/cli/format';
import { printError, print } from '../../../platform/cli/terminal';
import type { RosterOutcome } from '../service';
import { tokensOption, withTokenSheet } from './token-sheet';

interface ImportFlags extends CourseFlags {
  readonly dryRun?: boolean;
  readonly tokens?: string;
}

export function rosterCommand(): Command {
  return new Command('roster')
    .description("Import and list the course's students.")
    .addCommand(
      courseCommand('import', 'Add the new students of a roster. Known ones keep their tokens and marks.')
        .argument('<file>', 'a CSV export from Canvas, Moodle or Gradescope, or a typed list')
        .option('--dry-run', 'show what would happen, and change nothing')
        .addOption(tokensOption())
        .action((file: string, flags: ImportFlags) =>
          (flags.dryRun ? previewImport : importRoster)(file, flags),
        ),
    )
    .addCommand(courseCommand('list', 'List the students.').action(list));
}

async function previewImport(file: string, flags: CourseFlags): Promise<void> {
  const bytes = await readUserFile(file);
  const outcome = await dryRunInCourse(flags, ({ people }) =>
    people.importRoster(COMMAND, bytes, { dryRun: true }).catch(withFileName(file)),
  );
  printTable(
    ['status', 'name', 'email', 'student number'],
    outcome.students.map(({ isNew, person: { name, email, studentNumber } }) => [
      isNew ? 'new' : 'known',
      name,
      email ?? '',
      studentNumber ?? '',
    ]),
  );
  print('');
  summarise(file, outcome, 'Would add');
  print('This was a dry run: nothing was changed.');
}

async function importRoster(file: string, flags: ImportFlags): Promise<void> {
  const bytes = await readUserFile(file);
  await withTokenSheet(flags.tokens, (issued) =>
    addToCourse(flags, async ({ people }) => {
      const outcome = await people.importRoster(COMMAND, bytes, { dryRun: false }).catch(withFileName(file));
      for (const { person, token } of outcome.students) if (token) issued.push({ ...person, token });
      summarise(file, outcome, 'Added');
      if (issued.length === 0) print('There are no new tokens, so no tokens file was written.');
    }),
  );
}

function summarise(file: string, { students, skipped }: RosterOutcome, verb: string): void {
  for (const { line, reason } of skipped) printError(`${file}: line ${line} skipped: ${reason}`);
  const added = students.filter(({ isNew }) => isNew).length;
  const known = students.length - added;
  print(
    `${verb} ${counted(added, 'student')}; ${known} already known; ${counted(skipped.length, 'row')} skipped.`,
  );
}

async function list(flags: CourseFlags): Promise<void> {
  const students = await inCourse(flags, ({ people }) => people.all(Role.Student));
  printTable(
    ['name', 'email', 'student number', 'id'],
    students.map(({ id, name, email, studentNumber }) => [name, email ?? '', studentNumber ?? '', id]),
  );
  print(`\n${counted(students.length, 'student')}.`);
}
