import { Command } from 'commander';
import {
  addToCourse,
  courseCommand,
  type CourseFlags,
  everyItem,
  inCourse,
  onAssignment,
  withFileName,
} from '../../../app/staff-command';
import type { StrategyMarks } from '../../../engine/task-definition';
import { COMMAND } from '../../../platform/caller';
import { readUserFile } from '../../../platform/cli/files';
import { counted, localTime, printTable } from '../../../platform/cli/format';
import { print, printError } from '../../../platform/cli/terminal';
import { maxScoreOf, maxScoreOfTask } from '../../attempts/marks';
import { nameOf } from '../../people/commands/find-person';
import type { AssignmentPreparation } from '../prepare';
import { changeCommand } from './change';
import { extendCommand } from './extend';
import { reviewCommand } from './review';
import { describeExtension, showAssignment } from './show';

export function assignmentCommand(): Command {
  return new Command('assignment')
    .description('Set assignments, change them, and give extensions.')
    .addCommand(
      courseCommand('add', 'Try every task of an assignment, and set it.')
        .argument('<file>', 'the assignment, in YAML or JSON')
        .action(add),
    )
    .addCommand(courseCommand('list', 'List the assignments.').action(list))
    .addCommand(onAssignment('show', 'Show its settings, tasks and extensions.').action(show))
    .addCommand(changeCommand())
    .addCommand(extendCommand())
    .addCommand(reviewCommand())
    .addCommand(onAssignment('delete', 'Delete one that has no counted attempt.').action(remove));
}

async function add(file: string, flags: CourseFlags): Promise<void> {
  const bytes = await readUserFile(file);
  const prepared = await addToCourse(flags, ({ assignments }) =>
    assignments.upload(COMMAND, bytes).catch(withFileName(file)),
  );
  showAssignment(prepared.assignment);
  print('');
  showBaselines(prepared);
  for (const warning of prepared.warnings) printError(`Warning: ${warning}`);
  print(`Added "${prepared.assignment.id}".`);
}

function showBaselines({ assignment, baselines }: AssignmentPreparation): void {
  for (const task of assignment.tasks) {
    const baseline = baselines.get(task.id);
    if (!baseline) continue;
    const describe = ({ score, low, high, winRate }: StrategyMarks): string =>
      `scores ${score} of ${maxScoreOfTask(task)} (${low} to ${high} in 9 attempts of 10), and wins ${Math.round(100 * winRate)}% of the games.`;
    print(`Task "${task.id}", from ${counted(baseline.games, 'trial game')}:`);
    print(`  A path-finder ${describe(baseline)}`);
    print(`  The unedited starter ${describe(baseline.starter)}`);
  }
}

async function list(flags: CourseFlags): Promise<void> {
  const all = await inCourse(flags, ({ assignments }) =>
    everyItem((page) => assignments.list(COMMAND, page)),
  );
  printTable(
    ['id', 'status', 'closes', 'out of', 'title'],
    all.map(({ assignment, terms }) => [
      assignment.id,
      terms.status,
      terms.closesAt === null ? 'never' : localTime(terms.closesAt),
      maxScoreOf(assignment),
      assignment.title,
    ]),
  );
}

function show(id: string, flags: CourseFlags): Promise<void> {
  return inCourse(flags, async ({ assignments, people }) => {
    showAssignment(await assignments.load(id));
    const extensions = await assignments.extensions(COMMAND, id);
    if (extensions.length > 0) print('\nExtensions:');
    for (const extension of extensions) {
      print(`  ${nameOf(await people.student(extension.studentId))}: ${describeExtension(extension)}`);
    }
  });
}

async function remove(id: string, flags: CourseFlags): Promise<void> {
  await inCourse(flags, ({ assignments }) => assignments.delete(COMMAND, id));
  print(`Deleted "${id}", with its practice attempts and extensions.`);
}
