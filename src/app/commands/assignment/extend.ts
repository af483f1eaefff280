import { type Command, Option } from 'commander';
import type { ExtensionRequest } from '../../../course/assignments/request-wire';
import { ASSIGNMENT_LIMITS } from '../../../course/assignments/schema';
import type { StudentAssignment } from '../../../course/assignments/service';
import type { ExtensionRecord } from '../../../course/assignments/store';
import { AssignmentStatus } from '../../../course/assignments/terms';
import { type CourseFlags, onAssignment } from '../../../course/command';
import { nameOf } from '../../../course/people/details';
import { COMMAND, Role } from '../../../platform/caller';
import { wholeNumber } from '../../../platform/cli/options';
import { counted, localTime, print, printError } from '../../../platform/cli/terminal';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { inCourse } from '../open-course';
import { findPerson, WAYS_TO_NAME } from '../people/arguments';
import { timeOrNone } from './flags';
import { describeExtension } from './show';

interface ExtendFlags extends CourseFlags, Readonly<ExtensionRequest> {
  readonly withdraw?: boolean;
}

const GAINS = ['closesAt', 'extraAttempts', 'extraSeconds'] as const;

export function extendCommand(): Command {
  return onAssignment('extend', 'Give one student more. What is not mentioned stays as it was for them.')
    .argument('<student>', WAYS_TO_NAME)
    .option('--closes-at <time>', 'their own deadline, like 2027-03-08T17:00+13:00, or none')
    .option(
      '--extra-attempts <count>',
      'attempts beyond the usual, in all',
      wholeNumber(0, ASSIGNMENT_LIMITS.attempts),
    )
    .option(
      '--extra-seconds <seconds>',
      'more time for each attempt',
      wholeNumber(0, ASSIGNMENT_LIMITS.timeLimitSeconds),
    )
    .addOption(new Option('--withdraw', 'put them back on the usual terms').conflicts([...GAINS]))
    .action(extend);
}

function extend(id: string, typed: string, flags: ExtendFlags): Promise<void> {
  if (!flags.withdraw && GAINS.every((gain) => flags[gain] === undefined)) {
    throw new Refusal(
      ErrorCode.InvalidInput,
      'Give --closes-at, --extra-attempts, --extra-seconds or --withdraw.',
    );
  }
  return inCourse(flags, async ({ assignments, extensions, people }) => {
    const given = await extensions.list(COMMAND, id);
    const student = findPerson(await people.all(Role.Student), typed, 'student');
    if (flags.withdraw) {
      await extensions.withdraw(COMMAND, id, student.id);
      print(`${nameOf(student)} is back on the usual terms for "${id}".`);
      return;
    }
    const earlier = given.find(({ studentId }) => studentId === student.id);
    const extension = await extensions.give(COMMAND, id, student.id, merged(earlier, flags));
    print(`${nameOf(student)} has, for "${id}": ${describeExtension(extension)}.`);
    warnIfNoUse(await assignments.forStudent(student, await assignments.load(id)));
  });
}

function merged(earlier: ExtensionRecord | undefined, flags: ExtendFlags): ExtensionRequest {
  const given = timeOrNone('--closes-at', flags.closesAt);
  const closesAt = given === undefined ? (earlier?.closesAt ?? null) : given;
  return {
    closesAt: closesAt === null ? undefined : new Date(closesAt).toISOString(),
    extraAttempts: flags.extraAttempts ?? earlier?.extraAttempts,
    extraSeconds: flags.extraSeconds ?? earlier?.extraSeconds,
  };
}

/** An extra attempt is no use after the deadline, nor a later deadline with no attempt left. */
function warnIfNoUse({ terms, attemptsUsed }: StudentAssignment): void {
  if (terms.status === AssignmentStatus.Closed) {
    printError(
      `Warning: it closed for them at ${localTime(terms.endsAt ?? 0)}. Add --closes-at to let them start.`,
    );
  }
  if (attemptsUsed >= terms.attempts) {
    printError(
      `Warning: they have started all of their ${counted(terms.attempts, 'attempt')}. Raise --extra-attempts to let them start another.`,
    );
  }
}
