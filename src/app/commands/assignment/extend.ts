import { type Command, Option } from 'commander';
import type { ExtensionRequest } from '../../../course/assignments/request-wire';
import { ASSIGNMENT_LIMITS } from '../../../course/assignments/schema';
import type { ExtensionRecord } from '../../../course/assignments/store';
import { type CourseFlags, onAssignment } from '../../../course/command';
import { nameOf } from '../../../course/people/details';
import { COMMAND, Role } from '../../../platform/caller';
import { wholeNumber } from '../../../platform/cli/options';
import { print } from '../../../platform/cli/terminal';
import { ErrorCode, Refusal } from '../../../platform/errors';
import { inCourse } from '../open-course';
import { findPerson, WAYS_TO_NAME } from '../people/arguments';
import { dryRunOption, printEffect } from './effect';
import { timeOrNone } from './flags';
import { describeExtension } from './show';

interface ExtendFlags extends CourseFlags, Readonly<ExtensionRequest> {
  readonly withdraw?: boolean;
  readonly dryRun?: boolean;
}

const PARTS = ['closesAt', 'extraAttempts', 'extraSeconds', 'reason'] as const;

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
    .option('--reason <text>', 'why, which the student can read')
    .addOption(new Option('--withdraw', 'put them back on the usual terms').conflicts([...PARTS]))
    .addOption(dryRunOption())
    .action(extend);
}

function extend(id: string, typed: string, flags: ExtendFlags): Promise<void> {
  const { withdraw, dryRun } = flags;
  if (!withdraw && PARTS.every((part) => flags[part] === undefined)) {
    throw new Refusal(
      ErrorCode.InvalidInput,
      'Give --closes-at, --extra-attempts, --extra-seconds, --reason or --withdraw.',
    );
  }
  return inCourse(flags, async ({ assignments, extensions, people }) => {
    await assignments.load(id);
    const student = findPerson(await people.all(Role.Student), typed, 'student');
    const requestFor = withdraw
      ? undefined
      : (earlier?: ExtensionRecord): ExtensionRequest => merged(earlier, flags);
    const { record, effect } = await extensions.change(COMMAND, id, student.id, requestFor, { dryRun });
    print(
      withdraw
        ? `${nameOf(student)} ${dryRun ? 'would be' : 'is'} back on the usual terms for "${id}".`
        : `${nameOf(student)} ${dryRun ? 'would have' : 'has'}, for "${id}": ${describeExtension(record)}.`,
    );
    printEffect({ ...effect, warnings: effect.warnings.map(withFlags) }, dryRun);
  });
}

function withFlags(warning: string): string {
  return warning.replace('closesAt', '--closes-at').replace('extraAttempts', '--extra-attempts');
}

function merged(earlier: ExtensionRecord | undefined, flags: ExtendFlags): ExtensionRequest {
  const given = timeOrNone('--closes-at', flags.closesAt);
  const closesAt = given === undefined ? (earlier?.closesAt ?? null) : given;
  return {
    closesAt: closesAt === null ? undefined : new Date(closesAt).toISOString(),
    extraAttempts: flags.extraAttempts ?? earlier?.extraAttempts,
    extraSeconds: flags.extraSeconds ?? earlier?.extraSeconds,
    reason: flags.reason ?? earlier?.reason,
  };
}
