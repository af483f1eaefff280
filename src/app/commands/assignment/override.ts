import { type Command, Option } from 'commander';
import { ASSIGNMENT_LIMITS } from '../../../course/assignments/schema';
import { type CourseFlags, onAssignment } from '../../../course/command';
import type { OverrideRequest } from '../../../course/grades/wire';
import { nameOf } from '../../../course/people/details';
import { COMMAND, Role } from '../../../platform/caller';
import { print } from '../../../platform/cli/terminal';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { inCourse } from '../open-course';
import { findPerson, WAYS_TO_NAME } from '../people/arguments';
import { dryRunOption, printEffect } from './effect';
import { amount } from './flags';
import { describeOverride } from './show';

interface OverrideFlags extends CourseFlags, Readonly<Partial<OverrideRequest>> {
  readonly withdraw?: boolean;
  readonly dryRun?: boolean;
}

export function overrideCommand(): Command {
  return onAssignment('override', "Set one student's grade, or excuse them. It stands through any regrade.")
    .argument('<student>', WAYS_TO_NAME)
    .option('--score <marks>', 'their grade', amount(ASSIGNMENT_LIMITS.points))
    .addOption(new Option('--excused', 'excuse them, so that they have no grade').conflicts('score'))
    .option('--reason <text>', 'why, which the student can read')
    .addOption(
      new Option('--withdraw', 'give them the grade that they earned').conflicts([
        'score',
        'excused',
        'reason',
      ]),
    )
    .addOption(dryRunOption())
    .action(override);
}

function override(id: string, typed: string, flags: OverrideFlags): Promise<void> {
  const { score, excused, reason = '', withdraw, dryRun } = flags;
  if (!withdraw && (reason === '' || (score === undefined && !excused))) {
    throw new Refusal(
      ErrorCode.InvalidInput,
      'Give --score or --excused with a --reason, or give --withdraw.',
    );
  }
  return inCourse(flags, async ({ overrides, people }) => {
    const student = findPerson(await people.all(Role.Student), typed, 'student');
    const request = withdraw ? undefined : { score, excused, reason };
    const { record, effect } = await overrides.change(COMMAND, id, student.id, request, { dryRun });
    print(
      withdraw
        ? `${nameOf(student)} ${dryRun ? 'would have' : 'has'} the grade that they earned for "${id}".`
        : `The grade of ${nameOf(student)} for "${id}" ${dryRun ? 'would be' : 'is'} ${describeOverride(record)}.`,
    );
    printEffect(effect, dryRun);
  });
}
