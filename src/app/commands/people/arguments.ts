import { Option } from 'commander';
import { nameOf } from '../../../course/people/details';
import type { People } from '../../../course/people/service';
import type { Person } from '../../../course/people/store';
import { Role } from '../../../platform/caller';
import { repeatable } from '../../../platform/cli/options';
import { ErrorCode, Refusal } from '../../../platform/errors';

export const WAYS_TO_NAME = 'an id, email, student number, login or full name';

const MAX_LISTED = 10;

/** Never guesses: an extension or a revoked token must not land on someone else. */
export function findPerson(people: readonly Person[], typed: string, noun: string): Person {
  const text = typed.trim();
  const words = wordsOf(text);
  const tests: ((person: Person) => boolean)[] = [
    ({ id }) => id === text,
    ({ email, studentNumber }) => [email, studentNumber].some((each) => each && fold(each) === fold(text)),
    ({ name }) => wordsOf(name).join(' ') === words.join(' '),
    ({ login }) => login !== null && fold(login) === fold(text),
  ];
  const matches = tests.map((test) => people.filter(test)).find((found) => found.length > 0) ?? [];
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) {
    const detail = `"${text}" fits ${matches.length} people. Give the id, email or number of one:`;
    throw new Refusal(ErrorCode.InvalidInput, detail + listOf(matches));
  }

  const near = people.filter((person) => {
    const facts = fold([person.name, person.email, person.studentNumber, person.login].join(' '));
    return words.length > 0 && words.every((word) => facts.includes(word));
  });
  const advice = near.length > 0 ? `Did you mean:${listOf(near)}` : `Give ${WAYS_TO_NAME}.`;
  throw new Refusal(ErrorCode.NotFound, `There is no ${noun} "${text}". ${advice}`);
}

export async function everyone(people: People): Promise<Person[]> {
  return [...(await people.all(Role.Staff)), ...(await people.all(Role.Student))];
}

export async function findAnyone(people: People, typed: string): Promise<Person> {
  return findPerson(await everyone(people), typed, 'student or member of staff');
}

function fold(text: string): string {
  return text.normalize('NFC').toLowerCase();
}

/** Sorted, so that `One, Student` finds `Student One`. */
function wordsOf(name: string): string[] {
  return (fold(name).match(/[^\s,]+/g) ?? []).sort();
}

function listOf(people: readonly Person[]): string {
  const lines = people.slice(0, MAX_LISTED).map((person) => `${person.id}  ${nameOf(person)}`);
  if (people.length > MAX_LISTED) lines.push(`and ${people.length - MAX_LISTED} more`);
  return lines.map((line) => `\n  ${line}`).join('');
}

export function sectionOption(help: string): Option {
  return new Option('--section <name>', `${help}; repeat it for more`).argParser(repeatable);
}

export function sectionsOf({ role, sections }: Person): string {
  return role === Role.Tutor && sections.length === 0 ? 'all' : sections.join('; ');
}
