import type { Role } from '../../platform/caller';
import type { Paged } from '../../platform/http/wire';
import type { SkippedRow } from './roster/entry';
import type { Enrolment } from './service';
import type { Person as StoredPerson } from './store';

interface PersonFacts {
  /** Given name first. */
  name: string;
  /** Null if the roster has none. */
  email: string | null;
  /** As the roster writes it, leading zeros included. Null if it has none. */
  studentNumber: string | null;
  /** What they sign in to Canvas or Moodle with. Null if the roster has none. */
  login: string | null;
  /** A student's sections or groups, or those that a tutor teaches. */
  sections: string[];
  /** A withdrawn student keeps their work, cannot sign in, and is in no export. */
  withdrawn: boolean;
  /** Whether their present token has ever been used. */
  tokenUsed: boolean;
}

/** A student, or a member of staff. */
export interface Person extends PersonFacts {
  /** Names them in gridref's routes. */
  id: string;
  /** What their token allows. */
  role: Role;
  /** False once their token has been revoked. */
  hasToken: boolean;
}

/** A person with a new token. */
export interface PersonWithToken extends Person {
  /** Shown this once: only its hash is stored. */
  token: string;
}

/** A page of people, in the order in which they were added. */
export interface PersonList extends Paged {
  /** The people. */
  items: Person[];
}

/** A student on a roster. */
export interface RosterStudent extends PersonFacts {
  /** Null for a new student in a dry run. */
  id: string | null;
  /** False if they were already known, in which case they keep their token and marks. */
  isNew: boolean;
  /** Only for a new student, and shown this once. */
  token?: string;
}

/** What an import did, or in a dry run would do. */
export interface RosterResponse {
  /** In the order of the file. */
  students: RosterStudent[];
  /** The rows that were left out. */
  skipped: SkippedRow[];
}

export interface RosterQuery {
  /** Reports what would happen, and changes nothing. The default is false. */
  dryRun?: boolean;
}

/**
 * A further member of staff.
 * @example {"name": "Lab tutor"}
 */
export interface StaffRequest {
  /** Tells their token from the others. */
  name: string;
  /** `staff`, which is the default, or `tutor`. */
  role?: Role;
  /** The sections that a tutor teaches. A tutor with none has every student. */
  sections?: string[];
}

function presentFacts({
  name,
  email,
  studentNumber,
  login,
  sections,
  withdrawn,
  tokenUsed,
}: StoredPerson): PersonFacts {
  return { name, email, studentNumber, login, sections: [...sections], withdrawn, tokenUsed };
}

export function presentPerson(person: StoredPerson): Person {
  return { id: person.id, role: person.role, ...presentFacts(person), hasToken: person.hasToken };
}

export function presentWithToken({
  person,
  token,
}: {
  person: StoredPerson;
  token: string;
}): PersonWithToken {
  return { ...presentPerson(person), token };
}

export function presentEnrolment({ person, isNew, token }: Enrolment): RosterStudent {
  const isStored = !isNew || token !== undefined;
  return { id: isStored ? person.id : null, ...presentFacts(person), isNew, token };
}
