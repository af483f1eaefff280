import { Command, Option } from 'commander';
import { courseCommand, type CourseFlags } from '../../../course/command';
import { nameOf } from '../../../course/people/details';
import type { Person } from '../../../course/people/store';
import { hasWorkingToken, type TokenGroup } from '../../../course/people/tokens';
import { COMMAND, Role } from '../../../platform/caller';
import { counted, print, printError, printTable } from '../../../platform/cli/terminal';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import type { Services } from '../../services';
import { addToCourse, inCourse } from '../open-course';
import { everyone, findAnyone, sectionOption, sectionsOf, WAYS_TO_NAME } from './arguments';
import { printTokens, tokensOption, withTokenSheet } from './save-tokens';

interface ReplaceFlags extends CourseFlags {
  readonly all?: boolean;
  readonly unused?: boolean;
  readonly tokens?: string;
  readonly dryRun?: boolean;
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
        .option('--dry-run', 'show how many tokens would stop working, and change nothing')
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
  return inCourse(flags, (services) =>
    typed === undefined ? replaceGroup(services, flags) : replaceOne(services, typed, flags),
  );
}

async function replaceOne({ people, tokens }: Services, typed: string, flags: ReplaceFlags): Promise<void> {
  const person = await findAnyone(people, typed);
  if (person.withdrawn) {
    printError(`${nameOf(person)} is withdrawn, so no token works until you reinstate them.`);
  }
  if (flags.dryRun) {
    preview(`the token of ${nameOf(person)}`, [person]);
  } else if (flags.tokens === undefined) {
    await tokens.replace(COMMAND, person.id, { save: printTokens });
  } else {
    await withTokenSheet(flags.tokens, async (save) => {
      await tokens.replace(COMMAND, person.id, { save });
      print('Replaced 1 token.');
    });
  }
}

async function replaceGroup({ people, tokens }: Services, flags: ReplaceFlags): Promise<void> {
  const [group, noun]: [TokenGroup, string] = flags.all ? ['all', 'token'] : ['unused', 'unused token'];
  if (flags.dryRun) {
    const holders = await tokens.listGroup(group);
    preview(counted(holders.length, noun), holders);
  } else {
    await withTokenSheet(flags.tokens, async (save) => {
      const issued = await tokens.replaceGroup(COMMAND, group, { save });
      print(`Replaced ${counted(issued.length, noun)}.`);
    });
  }
  if (!flags.all) return;
  const revoked = (await people.all(Role.Student)).filter(
    ({ hasToken, withdrawn }) => !hasToken && !withdrawn,
  );
  if (revoked.length > 0) print(`Left out ${counted(revoked.length, 'student')} with a revoked token.`);
}

function preview(what: string, holders: readonly Person[]): void {
  const working = holders.filter(hasWorkingToken);
  const used = working.filter(({ tokenUsed }) => tokenUsed);
  print(`Would replace ${what}.`);
  print(
    `${counted(working.length, 'token')} would stop working, including ${counted(used.length, 'token')} in use.`,
  );
  print('This was a dry run: nothing was changed.');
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
  return addToCourse(flags, async ({ people }) => {
    await people.add(COMMAND, role, name, flags.section, { save: printTokens });
  });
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
