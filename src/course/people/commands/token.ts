import { Command } from 'commander';
import type { Services } from '../../../app/services';
import { addToCourse, courseCommand, type CourseFlags, inCourse } from '../../../app/staff-command';
import { COMMAND, Role } from '../../../platform/caller';
import { counted, printTable } from '../../../platform/cli/format';
import { print, printError, Progress } from '../../../platform/cli/terminal';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import type { Person } from '../store';
import { findPerson, nameOf, WAYS_TO_NAME } from './find-person';
import { tokensOption, withTokenSheet } from './token-sheet';

interface ReplaceFlags extends CourseFlags {
  readonly all?: boolean;
  readonly tokens?: string;
}

export function tokenCommand(): Command {
  return new Command('token')
    .description('Replace and revoke tokens, and add staff.')
    .addCommand(
      courseCommand('replace', 'Give someone a new token. The old one stops working; games and marks stay.')
        .argument('[person]', WAYS_TO_NAME)
        .option('--all', 'every student whose token is not revoked, into a tokens file')
        .addOption(tokensOption())
        .action(replace),
    )
    .addCommand(
      courseCommand('revoke', 'Stop a token from working. Games and marks stay.')
        .argument('<person>', WAYS_TO_NAME)
        .action(revoke),
    )
    .addCommand(
      courseCommand('add-staff', 'Give a colleague a staff token of their own.')
        .argument('<name>', 'tells their token from the others')
        .action(addStaff),
    )
    .addCommand(courseCommand('list', 'List who has a token. The tokens cannot be shown.').action(list));
}

async function everyone({ people }: Services): Promise<Person[]> {
  return [...(await people.all(Role.Staff)), ...(await people.all(Role.Student))];
}

async function holder(services: Services, typed: string): Promise<Person> {
  return findPerson(await everyone(services), typed, 'student or member of staff');
}

function replace(typed: string | undefined, flags: ReplaceFlags): Promise<void> {
  if (typed !== undefined && flags.all) throw invalid('--all', 'does not go with a person');
  if (typed === undefined && !flags.all) {
    throw new Refusal(ErrorCode.InvalidInput, `Give ${WAYS_TO_NAME}, or --all for every student.`);
  }
  return inCourse(flags, async (services) => {
    if (typed === undefined) return replaceAll(services, flags.tokens);
    const person = await holder(services, typed);
    if (flags.tokens !== undefined) return replaceIntoSheet(services, [person], flags.tokens);
    showOnce(await services.tokens.replace(COMMAND, person.id));
  });
}

/** A student who was shut out must not be let back in along with the rest. */
async function replaceAll(services: Services, file: string | undefined): Promise<void> {
  const students = await services.people.all(Role.Student);
  const holders = students.filter(({ hasToken }) => hasToken);
  await replaceIntoSheet(services, holders, file);
  const revoked = students.length - holders.length;
  if (revoked > 0) print(`Left out ${counted(revoked, 'student')} with a revoked token.`);
}

function replaceIntoSheet(
  { tokens }: Services,
  holders: readonly Person[],
  file: string | undefined,
): Promise<void> {
  const progress = new Progress('Replacing tokens');
  return withTokenSheet(file, async (issued) => {
    for (const { id } of holders) {
      const { person, token } = await tokens.replace(COMMAND, id);
      progress.update(issued.push({ ...person, token }), holders.length);
    }
    progress.clear();
    print(`Replaced ${counted(issued.length, 'token')}.`);
  });
}

/** The token stands alone on standard output, so that a script can take it. */
function showOnce({ person, token }: { person: Person; token: string }): void {
  printError(`The new token of ${nameOf(person)}, shown this once:`);
  print(token);
}

function revoke(typed: string, flags: CourseFlags): Promise<void> {
  return inCourse(flags, async (services) => {
    const person = await holder(services, typed);
    await services.tokens.revoke(COMMAND, person.id);
    print(`Revoked the token of ${nameOf(person)}. Their games and marks stay.`);
    print(`To let them back in: gridref token replace ${person.id}`);
  });
}

function addStaff(name: string, flags: CourseFlags): Promise<void> {
  return addToCourse(flags, async ({ people }) => showOnce(await people.add(COMMAND, Role.Staff, name)));
}

async function list(flags: CourseFlags): Promise<void> {
  printTable(
    ['role', 'token', 'name', 'email', 'student number', 'id'],
    (await inCourse(flags, everyone)).map(({ id, role, name, email, studentNumber, hasToken }) => [
      role,
      hasToken ? 'active' : 'revoked',
      name,
      email ?? '',
      studentNumber ?? '',
      id,
    ]),
  );
}
