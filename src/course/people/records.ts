import type { Member, Role } from '../../platform/caller';
import type { StudentFacts } from './roster/entry';

/** A student, or a member of staff, who has only a name. */
export interface Person extends Member, StudentFacts {
  readonly hasToken: boolean;
}

export interface RosterChange {
  /** One more than the count of imports that the change was worked out from. */
  readonly importNumber: number;
  readonly added: readonly { person: Person; tokenHash: string }[];
  readonly updated: readonly Person[];
}

export interface PeopleStore {
  find(id: string): Promise<Person | undefined>;
  findByToken(tokenHash: string): Promise<Member | undefined>;
  list(role: Role, after: number, count: number): Promise<(Person & { seq: number })[]>;
  countStudents(): Promise<number>;
  countImports(): Promise<number>;

  add(person: Person, tokenHash: string): Promise<void>;
  importRoster(change: RosterChange): Promise<void>;
  setToken(id: string, tokenHash: string | null): Promise<void>;
}
