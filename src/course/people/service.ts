import { isDeepStrictEqual } from 'node:util';
import { type Member, Role } from '../../platform/caller';
import { retryConflicts } from '../../platform/db/conflict';
import { invalid, notFound } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { type Page, type PageRequest, readPage } from '../../platform/paging';
import { jobsIn } from '../../platform/workers/jobs';
import type { Workers } from '../../platform/workers/workers';
import type * as Jobs from './jobs';
import type { SkippedRow } from './roster/entry';
import { matchRoster } from './roster/match';
import type { PeopleStore, Person } from './store';
import { newToken } from './tokens';

export interface Enrolment {
  readonly person: Person;
  readonly isNew: boolean;
  /** Only for a new student, and not in a dry run. */
  readonly token?: string;
}

export interface RosterOutcome {
  readonly students: Enrolment[];
  readonly skipped: SkippedRow[];
}

const JOBS = jobsIn<typeof Jobs>(__dirname);

const NO_FACTS = { email: null, studentNumber: null, canvas: null };

/** The course's students and staff. */
export class People {
  constructor(
    private readonly store: PeopleStore,
    private readonly workers: Workers,
  ) {}

  /** Adds the roster's new students and updates the rest. Nobody is removed, and no token changes. */
  async importRoster(file: Uint8Array, { dryRun }: { dryRun: boolean }): Promise<RosterOutcome> {
    const roster = await this.workers.general.run(JOBS, 'readRoster', file);
    return retryConflicts(async () => {
      const importNumber = (await this.store.countImports()) + 1;
      const { matches, skipped } = matchRoster(roster.students, await this.all(Role.Student));
      const added: { person: Person; tokenHash: string }[] = [];
      const updated: Person[] = [];
      const students = matches.map(({ known, merged }): Enrolment => {
        const person = { ...(known ?? { id: newId(), role: Role.Student, hasToken: !dryRun }), ...merged };
        if (known && !isDeepStrictEqual(person, known)) updated.push(person);
        if (known || dryRun) return { person, isNew: !known };
        const { token, tokenHash } = newToken();
        added.push({ person, tokenHash });
        return { person, isNew: true, token };
      });
      if (!dryRun) await this.store.importRoster({ importNumber, added, updated });
      return { students, skipped: [...roster.skipped, ...skipped].sort((a, b) => a.line - b.line) };
    });
  }

  /** Adds one person who is on no roster. */
  async add(role: Role, givenName: string): Promise<{ person: Person; token: string }> {
    const name = givenName.trim();
    if (!/^[^\p{Cc}\p{Cs}]{1,200}$/u.test(name)) {
      throw invalid('name', 'must be one line of 1 to 200 characters');
    }
    const person = { id: newId(), role, name, ...NO_FACTS, hasToken: true };
    const { token, tokenHash } = newToken();
    await this.store.add(person, tokenHash);
    return { person, token };
  }

  async describe(member: Member): Promise<Person> {
    return (await this.store.find(member.id)) ?? { ...member, name: 'Staff', ...NO_FACTS, hasToken: true };
  }

  async student(id: string): Promise<Person> {
    const person = await this.store.find(id);
    if (person?.role !== Role.Student) throw notFound('student with this id');
    return person;
  }

  list(role: Role, request: PageRequest): Promise<Page<Person>> {
    return readPage<Person & { seq: number }>(request, {
      fetch: (after, count) => this.store.list(role, after, count),
      placeOf: ({ seq }) => seq,
    });
  }

  all(role: Role): Promise<Person[]> {
    return this.store.list(role, 0, Number.MAX_SAFE_INTEGER);
  }
}
