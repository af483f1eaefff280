import { Role } from '../../platform/caller';
import { cleanCell, isEmail } from '../../platform/class-list/cells';
import { ErrorCode, invalid, Refusal } from '../../platform/errors';
import type { Precondition } from '../../platform/http/headers';
import { oneLine, parseFields } from '../../platform/schema';
import { requireVersion, versionOf } from '../../platform/versions';
import { filterSlices } from './by-student';
import { identifierOf, IDENTIFIERS } from './roster/entry';
import { distinctSections } from './sections';
import type { Person, Student } from './store';
import type { PersonChange } from './wire';

const MAX_SECTIONS = 100;
const [NAME, TEXT] = [200, 255].map((maxLength) => oneLine(maxLength).min(1, 'must not be empty'));

/** A name with the email or number that tells namesakes apart. */
export function nameOf({ name, email, studentNumber, login, role }: Student): string {
  return `${name} (${[email ?? login, studentNumber].filter(Boolean).join(', ') || role})`;
}

/** It changes with whatever staff can change, so a new token counts, but the first use of one does not. */
export function versionOfPerson(person: Person): number {
  const { name, email, studentNumber, login, sections, withdrawn, tokenHash } = person;
  return versionOf([name, email, studentNumber, login, sections, withdrawn, tokenHash]);
}

export function requirePersonVersion(person: Person, precondition: Precondition | undefined): void {
  requireVersion(precondition, versionOfPerson(person), `the details or the token of ${person.name}`);
}

/** Checks a change, and gives the person as it leaves them. */
export function editPerson(person: Person, change: PersonChange): Person {
  const { name, email, studentNumber, sections, withdrawn } = change;
  const isStudent = person.role === Role.Student;
  if (withdrawn && !isStudent) throw invalid('withdrawn', 'is only for students; revoke the token instead');
  if (sections?.length && person.role === Role.Staff) {
    throw invalid('sections', 'are only for students and tutors, since staff have every section');
  }
  const edited = {
    ...person,
    name: name === undefined ? person.name : parseFields(NAME, name, 'name'),
    email: email === undefined ? person.email : optionalLine('email', email),
    studentNumber:
      studentNumber === undefined ? person.studentNumber : optionalLine('studentNumber', studentNumber),
    sections: sections === undefined ? person.sections : readSections(sections),
    withdrawn: withdrawn ?? person.withdrawn,
  };
  if (edited.email !== null && !isEmail(edited.email)) throw invalid('email', 'must be an email address');
  if (isStudent && isIdentified(person) && !isIdentified(edited)) {
    const field = email === undefined ? 'studentNumber' : 'email';
    throw invalid(field, 'cannot be removed, since a student needs an email or a student number');
  }
  return edited;
}

/** A roster matches students by their identifiers, so no two may share one. */
export async function requireDistinct(student: Person, students: readonly Student[]): Promise<void> {
  for (const kind of IDENTIFIERS) {
    const value = identifierOf(student, kind);
    if (value === '') continue;
    const holders = await filterSlices(students, (other) => identifierOf(other, kind) === value);
    const holder = holders.find(({ id }) => id !== student.id);
    if (holder) {
      const detail = `${nameOf(holder)} has this ${kind} already. If they are one student, merge them.`;
      throw new Refusal(ErrorCode.AlreadyExists, detail);
    }
  }
}

function isIdentified(student: Person): boolean {
  return IDENTIFIERS.some((kind) => identifierOf(student, kind) !== '');
}

function readSections(sections: readonly string[]): string[] {
  if (sections.length > MAX_SECTIONS) throw invalid('sections', `must be a list of at most ${MAX_SECTIONS}`);
  return distinctSections(sections.map((section, index) => parseFields(TEXT, section, `sections[${index}]`)));
}

/** The text is cleaned as a roster's cell is, so that the two compare equal. */
function optionalLine(field: string, text: string | null): string | null {
  return text === null || cleanCell(text) === '' ? null : parseFields(TEXT, cleanCell(text), field);
}
