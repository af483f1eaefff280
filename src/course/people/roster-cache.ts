import { Role } from '../../platform/caller';
import { SharedReads } from '../../platform/concurrency';
import { Conflict, retryConflicts } from '../../platform/db/conflict';
import { type Database, fromJson, sql } from '../../platform/db/database';
import { mapSlices, readSlices, SLICE } from '../../platform/slices';
import type { Listed, PeopleStore, Student } from './store';

/** Adding one person does not raise the revision, so the highest `seq` is part of the version. */
interface Version {
  readonly revision: number;
  readonly lastSeq: number;
}

interface KnownRoster extends Version {
  readonly students: readonly Listed<Student>[];
}

/** The students, kept in memory and checked against the database whenever they are asked for. */
export class RosterCache {
  private known?: KnownRoster;
  private readonly updates = new SharedReads<KnownRoster>();

  constructor(
    private readonly db: Database,
    private readonly people: Pick<PeopleStore, 'list' | 'findAll' | 'revision'>,
  ) {}

  async students(): Promise<readonly Listed<Student>[]> {
    const current = this.knownAt(await this.version());
    return (current ?? (await this.updates.run('', () => retryConflicts(() => this.update())))).students;
  }

  private knownAt({ revision, lastSeq }: Version): KnownRoster | undefined {
    return this.known?.revision === revision && this.known.lastSeq === lastSeq ? this.known : undefined;
  }

  private async version(): Promise<Version> {
    const [version] = await this.db.read<Version>(sql`
      SELECT COALESCE((SELECT MAX(number) FROM roster_imports), 0) AS revision,
             COALESCE((SELECT MAX(seq) FROM people), 0) AS "lastSeq"`);
    return version;
  }

  private async update(): Promise<KnownRoster> {
    const version = await this.version();
    const current = this.knownAt(version);
    if (current) return current;
    const kept = await this.stillKnown();
    const added = await readSlices<Listed<Student>>((last = kept.at(-1), count) =>
      this.people.list(Role.Student, last?.seq ?? 0, count),
    );
    if (version.revision !== (await this.people.revision())) throw new Conflict();
    return (this.known = { ...version, students: kept.concat(added) });
  }

  /** The known students, with those who have changed read again. It is empty if a full read is quicker. */
  private async stillKnown(): Promise<Listed<Student>[]> {
    if (!this.known) return [];
    const { revision, students } = this.known;
    const revisions = await this.db.read<{ changed: string | null }>(
      sql`SELECT changed FROM roster_imports WHERE number > ${revision} LIMIT ${SLICE}`,
    );
    if (revisions.length === SLICE || revisions.some(({ changed }) => changed === null)) return [];
    const ids = new Set(revisions.flatMap(({ changed }) => fromJson<string[]>(changed ?? '[]')));
    const found = await mapSlices([...ids], (slice) => this.people.findAll(slice));
    const fresh = new Map(found.flat().map((person) => [person.id, person]));
    return students
      .map((student) => (ids.has(student.id) ? fresh.get(student.id) : student))
      .filter((student) => student !== undefined);
  }
}
