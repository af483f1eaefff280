import { Role } from '../../platform/caller';
import { ErrorCode, invalid, Refusal } from '../../platform/errors';
import { nameOf } from './names';
import { cleanCell, isEmail } from './roster/cells';
import { identifierOf, IDENTIFIERS } from './roster/entry';
import { distinctSections } from './sections';
import type { Person } from './store';
import type { PersonChange } from './wire';

const MAX = { name: 200, text: 255, sections: 100 };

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
    name: name === undefined ? person.name : oneLine('name', name, MAX.name),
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

/** A roster finds students by these, so no two may share one. */
export function requireDistinct(student: Person, students: readonly Person[]): void {
  for (const kind of IDENTIFIERS) {
    const value = identifierOf(student, kind);
    const holder = students.find((other) => other.id !== student.id && identifierOf(other, kind) === value);
    if (value !== '' && holder) {
      const detail = `${nameOf(holder)} has this ${kind} already. If they are one student, merge them.`;
      throw new Refusal(ErrorCode.AlreadyExists, detail);
    }
  }
}

function isIdentified(student: Person): boolean {
  return IDENTIFIERS.some((kind) => identifierOf(student, kind) !== '');
}

function readSections(sections: readonly string[]): string[] {
  if (sections.length > MAX.sections) throw invalid('sections', `must be a list of at most ${MAX.sections}`);
  return distinctSections(sections.map((section, index) => oneLine(`sections[${index}]`, section, MAX.text)));
}

/** It is cleaned as a roster's cell is, so that the two compare equal. */
function optionalLine(field: string, text: string | null): string | null {
  return text === null || cleanCell(text) === '' ? null : oneLine(field, cleanCell(text), MAX.text);
}

function oneLine(field: string, given: string, maxLength: number): string {
  const text = given.trim();
  if (new RegExp(`^[^\\p{Cc}\\p{Cs}]{1,${maxLength}}$`, 'u').test(text)) return text;
  throw invalid(field, `must be one line of 1 to ${maxLength} characters`);
}
