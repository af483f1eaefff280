import { Command } from 'commander';
import { courseCommand, type CourseFlags, withFileName } from '../../../course/command';
import { nameOf } from '../../../course/people/details';
import { changedDetails } from '../../../course/people/roster/changed-details';
import type { RosterColumn } from '../../../course/people/roster/columns';
import { RosterField } from '../../../course/people/roster/corrections';
import type { Enrolment, RosterOutcome } from '../../../course/people/roster/plan';
import { COMMAND, Role } from '../../../platform/caller';
import { readUserFile } from '../../../platform/cli/files';
import { encodingOption, repeatable } from '../../../platform/cli/options';
import { counted, print, printError, printTable } from '../../../platform/cli/terminal';
import { excerpt } from '../../../platform/text/excerpt';
import { describeSource } from '../../../platform/text/table';
import { addToCourse, dryRunInCourse, inCourse } from '../open-course';
import { sectionsOf } from './arguments';
import { editCommands } from './edit';
import { tokensOption, withTokenSheet } from './save-tokens';

interface ImportFlags extends CourseFlags {
  readonly dryRun?: boolean;
  readonly column?: string[];
  readonly encoding?: string;
  readonly tokens?: string;
}

const COLUMN_HELP = `what a column holds, by its heading or number; repeat it for more. The fields are ${Object.values(RosterField).join(', ')}`;

export function rosterCommand(): Command {
  const roster = new Command('roster')
    .description("Import, list and look after the course's students.")
    .addCommand(
      courseCommand('import', 'Add the new students of a roster. Known ones keep their tokens and marks.')
        .argument('<file>', 'a Canvas, Moodle or Gradescope export, or a typed list, as CSV or .xlsx')
        .option('--dry-run', 'show what would happen, and change nothing')
        .option('--column <heading=field>', COLUMN_HELP, repeatable)
        .addOption(encodingOption('the roster'))
        .addOption(tokensOption())
        .action((file: string, flags: ImportFlags) =>
          (flags.dryRun ? previewImport : importRoster)(file, flags),
        ),
    )
    .addCommand(courseCommand('list', 'List the students.').action(list));
  for (const command of editCommands()) roster.addCommand(command);
  return roster;
}

async function previewImport(file: string, flags: ImportFlags): Promise<void> {
  const bytes = await readUserFile(file);
  const outcome = await dryRunInCourse(flags, ({ people }) =>
    people.importRoster(COMMAND, bytes, flags).catch(withFileName(file)),
  );
  printTable(
    ['status', 'name', 'email', 'student number', 'login', 'sections'],
    outcome.students.map((enrolment) => {
      const { person } = enrolment;
      const { name, email, studentNumber, login } = person;
      return [statusOf(enrolment), name, email ?? '', studentNumber ?? '', login ?? '', sectionsOf(person)];
    }),
  );
  print('');
  summarise(file, outcome, true);
  print('This was a dry run: nothing was changed.');
}

async function importRoster(file: string, flags: ImportFlags): Promise<void> {
  const bytes = await readUserFile(file);
  await withTokenSheet(flags.tokens, (save) =>
    addToCourse(flags, async ({ people }) => {
      const outcome = await people.importRoster(COMMAND, bytes, flags, { save }).catch(withFileName(file));
      summarise(file, outcome, false);
      if (outcome.students.every(({ known }) => known)) {
        print('There are no new tokens, so no tokens file was written.');
      }
    }),
  );
}

function statusOf(enrolment: Enrolment): string {
  if (!enrolment.known) return 'new';
  return changedDetails(enrolment).length > 0 ? 'changed' : 'known';
}

function describeChanges(students: readonly Enrolment[], isDryRun: boolean): void {
  const changed = students.filter((enrolment) => statusOf(enrolment) === 'changed');
  if (changed.length === 0) return;
  print(
    `${isDryRun ? 'Would change' : 'Changed'} the details of ${counted(changed.length, 'known student')}:`,
  );
  for (const enrolment of changed) {
    print(`  ${nameOf(enrolment.known ?? enrolment.person)}`);
    for (const { field, before, after } of changedDetails(enrolment)) {
      print(`    ${field}: ${JSON.stringify(before)} -> ${JSON.stringify(after)}`);
    }
  }
}

function summarise(file: string, outcome: RosterOutcome, isDryRun: boolean): void {
  const { students, skipped, missing, unusedTokens } = outcome;
  print(describeSource(file, outcome));
  describeColumns(outcome.columns);
  for (const { line, reason } of skipped) printError(`${file}: line ${line} skipped: ${reason}`);
  for (const warning of outcome.warnings) printError(`Warning: ${warning}`);
  describeChanges(students, isDryRun);
  if (missing.length > 0) {
    print(`This roster leaves out ${counted(missing.length, 'student')}. Withdraw any who have left:`);
    for (const student of missing) print(`  ${nameOf(student)}`);
  }
  if (unusedTokens > 0) {
    const advice = 'If their tokens were lost, run: gridref token replace --unused';
    print(`It names ${counted(unusedTokens, 'known student')} whose token has never been used. ${advice}`);
  }
  const added = students.filter(({ known }) => !known).length;
  const known = students.length - added;
  print(
    `${isDryRun ? 'Would add' : 'Added'} ${counted(added, 'student')}; ${known} already known; ${counted(skipped.length, 'row')} skipped.`,
  );
}

function describeColumns(columns: readonly RosterColumn[]): void {
  const ignored = columns.filter(({ field }) => field === RosterField.Ignored);
  const read = columns.filter((column) => !ignored.includes(column));
  print(`Read ${read.map(({ heading, field }) => `${excerpt(heading)} as ${field}`).join(', ')}.`);
  if (ignored.length === 0) return;
  print(
    `Ignored ${ignored.map(({ heading }) => excerpt(heading)).join(', ')}. To correct this, use --column.`,
  );
}

async function list(flags: CourseFlags): Promise<void> {
  const students = await inCourse(flags, ({ people }) => people.all(Role.Student));
  printTable(
    ['name', 'email', 'student number', 'id', 'login', 'sections', 'status'],
    students.map((student) => {
      const { id, name, email, studentNumber, login, withdrawn } = student;
      return [
        name,
        email ?? '',
        studentNumber ?? '',
        id,
        login ?? '',
        sectionsOf(student),
        withdrawn ? 'withdrawn' : '',
      ];
    }),
  );
  print(`\n${counted(students.length, 'student')}.`);
}
