import { isDeepStrictEqual } from 'node:util';
import { type Member, Role, teaches } from '../../platform/caller';
import { retryConflicts } from '../../platform/db/conflict';
import { invalid, notFound } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { type Page, type PageRequest, readPage } from '../../platform/paging';
import { jobsIn } from '../../platform/workers/jobs';
import type { Workers } from '../../platform/workers/workers';
import { auditPerson } from './audit';
import type * as Jobs from './jobs';
import type { SkippedRow } from './roster/entry';
import { matchRoster } from './roster/match';
import { distinctSections } from './sections';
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

const NO_FACTS = { email: null, studentNumber: null, login: null, sections: [], canvas: null };
const NEW = { hasToken: true, tokenUsed: false, withdrawn: false };

/** The course's students and staff. */
export class People {
  constructor(
    private readonly store: PeopleStore,
    private readonly workers: Workers,
  ) {}

  /** Adds the roster's new students and updates the rest. Nobody is removed, and no token changes. */
  async importRoster(
    actor: Member,
    file: Uint8Array,
    { dryRun }: { dryRun: boolean },
  ): Promise<RosterOutcome> {
    const roster = await this.workers.general.run(JOBS, 'readRoster', file);
    return retryConflicts(async () => {
      const revision = await this.store.revision();
      const { matches, skipped } = matchRoster(roster.students, await this.all(Role.Student));
      const added: { person: Person; tokenHash: string }[] = [];
      const updated: Person[] = [];
      const students = matches.map(({ known, merged }): Enrolment => {
        const person = { ...(known ?? { id: newId(), role: Role.Student, ...NEW }), ...merged };
        if (known && !isDeepStrictEqual(person, known)) updated.push(person);
        if (known || dryRun) return { person, isNew: !known };
        const { token, tokenHash } = newToken();
        added.push({ person, tokenHash });
        return { person, isNew: true, token };
      });
      if (!dryRun)
        await this.store.change(
          { revision, added, updated },
          added.map(({ person }) => auditPerson(actor, 'person.add', undefined, person)),
        );
      return { students, skipped: [...roster.skipped, ...skipped].sort((a, b) => a.line - b.line) };
    });
  }

  /** Adds one person who is on no roster. */
  async add(
    actor: Member,
    role: Role,
    givenName: string,
    sections: readonly string[] = [],
  ): Promise<{ person: Person; token: string }> {
    const name = givenName.trim();
    if (!/^[^\p{Cc}\p{Cs}]{1,200}$/u.test(name)) {
      throw invalid('name', 'must be one line of 1 to 200 characters');
    }
    const person = { id: newId(), role, name, ...NO_FACTS, ...NEW, sections: distinctSections(sections) };
    const { token, tokenHash } = newToken();
    await this.store.add(person, tokenHash, auditPerson(actor, 'person.add', undefined, person));
    return { person, token };
  }

  async describe(member: Member): Promise<Person> {
    return (
      (await this.store.find(member.id)) ?? { ...member, name: 'Staff', ...NO_FACTS, ...NEW, tokenUsed: true }
    );
  }

  async student(id: string): Promise<Person> {
    const person = await this.store.find(id);
    if (person?.role !== Role.Student) throw notFound('student with this id');
    return person;
  }

  /** A tutor gets only their own students. */
  list(viewer: Member, role: Role, request: PageRequest): Promise<Page<Person>> {
    return readPage<Person & { seq: number }>(request, {
      fetch: (after, count) =>
        viewer.role === Role.Staff
          ? this.store.list(role, after, count)
          : this.store
              .list(role, after)
              .then((people) => people.filter(({ id }) => teaches(viewer, id)).slice(0, count)),
      placeOf: ({ seq }) => seq,
    });
  }

  all(role: Role): Promise<Person[]> {
    return this.store.list(role);
  }
}
