import { Command, Option } from 'commander';
import { courseCommand, type CourseFlags } from '../../../course/command';
import { nameOf } from '../../../course/people/details';
import type { Person } from '../../../course/people/store';
import type { IssuedToken } from '../../../course/people/tokens';
import { COMMAND, Role } from '../../../platform/caller';
import { counted, print, printError, printTable, Progress } from '../../../platform/cli/terminal';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import type { Services } from '../../services';
import { addToCourse, inCourse } from '../open-course';
import { everyone, findAnyone, sectionOption, sectionsOf, WAYS_TO_NAME } from './arguments';
import { tokensOption, withTokenSheet } from './token-sheet';

interface ReplaceFlags extends CourseFlags {
  readonly all?: boolean;
  readonly unused?: boolean;
  readonly tokens?: string;
}

export function tokenCommand(): Command {
  return new Command('token')
    .description('Replace and revoke tokens, and add staff and tutors.')
    .addCommand(
      courseCommand('replace', 'Give someone a new token. The old one stops working; games and marks stay.')
        .argument('[person]', WAYS_TO_NAME)
        .option('--all', 'every student who is not revoked or withdrawn, into a tokens file')
        .addOption(
          new Option('--unused', 'as --all, but only those who have never used their token').conflicts('all'),
        )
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
        .action((name: string, flags: CourseFlags) => add(Role.Staff, name, flags)),
    )
    .addCommand(
      courseCommand(
        'add-tutor',
        "Give a tutor a token that reads their sections' work, and gives extensions and overrides.",
      )
        .argument('<name>', 'tells their token from the others')
        .addOption(sectionOption('a section that they teach (default: every student)'))
        .action((name: string, flags: CourseFlags) => add(Role.Tutor, name, flags)),
    )
    .addCommand(courseCommand('list', 'List who has a token. The tokens cannot be shown.').action(list));
}

function replace(typed: string | undefined, flags: ReplaceFlags): Promise<void> {
  const group = flags.all ? '--all' : flags.unused && '--unused';
  if (typed !== undefined && group) throw invalid(group, 'does not go with a person');
  if (typed === undefined && !group) {
    throw new Refusal(ErrorCode.InvalidInput, `Give ${WAYS_TO_NAME}, or --all for every student.`);
  }
  return inCourse(flags, async (services) => {
    if (typed === undefined) return (flags.all ? replaceAll : replaceUnused)(services, flags.tokens);
    const person = await findAnyone(services.people, typed);
    if (person.withdrawn) {
      printError(`${nameOf(person)} is withdrawn, so no token works until you reinstate them.`);
    }
    if (flags.tokens !== undefined) return replaceIntoSheet(services, [person], flags.tokens);
    showOnce(await services.tokens.replace(COMMAND, person.id));
  });
}

function replaceUnused({ tokens }: Services, file: string | undefined): Promise<void> {
  return withTokenSheet(file, async (issued) => {
    for (const { person, token } of await tokens.replaceUnused(COMMAND)) issued.push({ ...person, token });
    print(`Replaced ${counted(issued.length, 'unused token')}.`);
  });
}

/** A student who was shut out must not be let back in along with the rest. */
async function replaceAll(services: Services, file: string | undefined): Promise<void> {
  const students = (await services.people.all(Role.Student)).filter(({ withdrawn }) => !withdrawn);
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
function showOnce({ person, token }: IssuedToken): void {
  printError(`The new token of ${nameOf(person)}, shown this once:`);
  print(token);
}

function revoke(typed: string, flags: CourseFlags): Promise<void> {
  return inCourse(flags, async (services) => {
    const person = await findAnyone(services.people, typed);
    await services.tokens.revoke(COMMAND, person.id);
    print(`Revoked the token of ${nameOf(person)}. Their games and marks stay.`);
    print(`To let them back in: gridref token replace ${person.id}`);
  });
}

function add(role: Role, name: string, flags: CourseFlags & { readonly section?: string[] }): Promise<void> {
  return addToCourse(flags, async ({ people }) =>
    showOnce(await people.add(COMMAND, role, name, flags.section)),
  );
}

async function list(flags: CourseFlags): Promise<void> {
  printTable(
    ['role', 'token', 'name', 'email', 'student number', 'id', 'login', 'sections'],
    (await inCourse(flags, ({ people }) => everyone(people))).map((person) => {
      const { id, role, name, email, studentNumber, login, hasToken, withdrawn } = person;
      const state = !hasToken ? 'revoked' : withdrawn ? 'withdrawn' : 'active';
      return [role, state, name, email ?? '', studentNumber ?? '', id, login ?? '', sectionsOf(person)];
    }),
  );
}
