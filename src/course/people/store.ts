import { ACCESS, type Member, Role } from '../../platform/caller';
import { Conflict, retryConflicts } from '../../platform/db/conflict';
import {
  type Database,
  guard,
  readCount,
  readOne,
  sql,
  sqlWithList,
  type Statement,
} from '../../platform/db/database';
import { fromJson } from '../../platform/db/json';
import { currentTurn } from '../../platform/fairness/scheduler';
import { readSlices, SLICE } from '../../platform/slices';
import { RosterCache } from './roster-cache';
import type { CanvasIdentity, StudentFacts } from './roster/entry';
import { canvasSections } from './sections';
import { Staging, unstageFacts } from './staging';

/** A student, a tutor or a member of staff. A tutor's sections are those that they teach. */
export interface Person extends Pick<Member, 'id' | 'role'>, StudentFacts {
  readonly hasToken: boolean;
  readonly tokenUsed: boolean;
  readonly withdrawn: boolean;
}

/** A student as the roster has them, with nothing about their token. */
export type Student = Omit<Person, 'hasToken' | 'tokenUsed'>;

/** `seq` is the place in the order of the roster. */
export type Listed<Someone> = Someone & { readonly seq: number };

export const UNUSED_TOKEN = { hasToken: true, tokenUsed: false };

/** What a student was known as before a merge. */
export interface Alias extends StudentFacts {
  readonly mergedInto: string;
}

export interface PeopleChange {
  /** What `revision` gave before the change was worked out. */
  readonly revision: number;
  readonly added?: readonly { person: Person; tokenHash: string }[];
  readonly updated?: readonly Person[];
  /** The student who is merged into another. */
  readonly removedId?: string;
  /** Whether it shows a staged change, which may touch anyone. */
  readonly isStaged?: boolean;
}

interface PersonRow {
  seq: number;
  id: string;
  role: Role;
  name: string;
  email: string | null;
  student_number: string | null;
  canvas: string | null;
  token_hash: string | null;
  login: string | null;
  sections: string | null;
  withdrawn: number;
  token_used: number;
}

function toPerson({ seq, id, role, name, email, ...row }: PersonRow): Listed<Person> {
  const canvas = row.canvas === null ? null : fromJson<CanvasIdentity>(row.canvas);
  const canvasLogin = canvas?.sisLoginId === '' ? undefined : canvas?.sisLoginId;
  return {
    seq,
    id,
    role,
    name,
    email,
    studentNumber: row.student_number,
    login: row.login ?? canvasLogin ?? null,
    sections:
      row.sections === null ? canvasSections(canvas?.section ?? '') : fromJson<string[]>(row.sections),
    canvas,
    hasToken: row.token_hash !== null,
    tokenUsed: row.token_used === 1,
    withdrawn: row.withdrawn === 1,
  };
}

export function insertPerson(person: Person, tokenHash: string, importId: string | null = null): Statement {
  const { id, role, name, email, studentNumber, login, sections, canvas } = person;
  return sql`INSERT INTO people (id, role, name, email, student_number, login, sections, canvas, token_hash, token_used, import_id)
             VALUES (${id}, ${role}, ${name}, ${email}, ${studentNumber}, ${login}, ${JSON.stringify(sections)},
                     ${canvas && JSON.stringify(canvas)}, ${tokenHash}, 0, ${importId})`;
}

function updatePerson({
  id,
  name,
  email,
  studentNumber,
  login,
  sections,
  canvas,
  withdrawn,
}: Person): Statement {
  return sql`UPDATE people
             SET name = ${name}, email = ${email}, student_number = ${studentNumber}, login = ${login},
                 sections = ${JSON.stringify(sections)}, canvas = ${canvas && JSON.stringify(canvas)},
                 withdrawn = ${Number(withdrawn)}
             WHERE id = ${id}`;
}

/** Students who were merged into others are found only by `aliases`. Those of a staged import are not listed. */
export class PeopleStore {
  readonly staging: Staging;
  private readonly roster: RosterCache;
  /** The requests of one turn share it. */
  private lastAccessRead?: { turn?: number; version: Promise<number> };

  constructor(private readonly db: Database) {
    this.staging = new Staging(db);
    this.roster = new RosterCache(db, this);
  }

  async find(id: string): Promise<Person | undefined> {
    const row = await readOne<PersonRow>(
      this.db,
      sql`SELECT * FROM shown_people WHERE id = ${id} AND merged_into IS NULL`,
    );
    return row && toPerson(row);
  }

  /** A page or a slice of people, in the order of the roster. */
  async findAll(ids: readonly string[]): Promise<Listed<Person>[]> {
    const rows = await this.db.read<PersonRow>(
      sqlWithList`SELECT * FROM shown_people WHERE id IN (${ids}) AND merged_into IS NULL ORDER BY seq`,
    );
    return rows.map(toPerson);
  }

  /** It reads little, as every request with a token waits for it. */
  async findByToken(
    tokenHash: string,
  ): Promise<Pick<Person, 'id' | 'role' | 'tokenUsed' | 'withdrawn'> | undefined> {
    const row = await readOne<Pick<PersonRow, 'id' | 'role' | 'token_used' | 'withdrawn'>>(
      this.db,
      sql`SELECT id, role, token_used, withdrawn FROM people WHERE token_hash = ${tokenHash}`,
    );
    return (
      row && { id: row.id, role: row.role, tokenUsed: row.token_used === 1, withdrawn: row.withdrawn === 1 }
    );
  }

  /** Tutors are listed with the staff. */
  async list(role: Role, after: number, count: number): Promise<Listed<Person>[]> {
    const rows = await this.db.read<PersonRow>(
      role === Role.Student
        ? sql`SELECT * FROM shown_people WHERE role = 'student' AND merged_into IS NULL AND seq > ${after}
              ORDER BY seq LIMIT ${count}`
        : sql`SELECT * FROM shown_people WHERE role <> 'student' AND seq > ${after} ORDER BY seq LIMIT ${count}`,
    );
    return rows.map(toPerson);
  }

  /** As `list`, but other requests are answered meanwhile. It starts again if the roster changes under it. */
  all(role: Role): Promise<Person[]> {
    return retryConflicts(async () => {
      const revision = await this.revision();
      const people = await readSlices<Listed<Person>>((last, count) =>
        this.list(role, last?.seq ?? 0, count),
      );
      if (people.length >= SLICE && revision !== (await this.revision())) throw new Conflict();
      return people;
    });
  }

  /** Every student, in the order of the roster. It gives the same array until any process changes someone. */
  students(): Promise<readonly Listed<Student>[]> {
    return this.roster.students();
  }

  aliases(): Promise<Alias[]> {
    return readSlices<Listed<Alias>>(async (last, count) => {
      const rows = await this.db.read<PersonRow & { merged_into: string }>(
        sql`SELECT * FROM shown_people WHERE merged_into IS NOT NULL AND seq > ${last?.seq ?? 0} ORDER BY seq LIMIT ${count}`,
      );
      return rows.map((row) => ({ ...toPerson(row), mergedInto: row.merged_into }));
    });
  }

  /** The assignments for which both students have an override. */
  async rivalOverrides(one: string, other: string): Promise<string[]> {
    const rows = await this.db.read<{ id: string }>(sql`
      SELECT assignment_id AS id FROM overrides WHERE student_id IN (${one}, ${other})
      GROUP BY assignment_id HAVING COUNT(*) = 2 ORDER BY assignment_id`);
    return rows.map(({ id }) => id);
  }

  /** It stops counting at `most`. */
  countStudents(most = Number.MAX_SAFE_INTEGER): Promise<number> {
    return readCount(
      this.db,
      sql`SELECT COUNT(*) AS count FROM (
            SELECT 1 FROM shown_people WHERE role = 'student' AND merged_into IS NULL LIMIT ${most}) AS students`,
    );
  }

  /** Each import, edit and merge claims the next number, so that two at once cannot undo each other. */
  revision(): Promise<number> {
    return readCount(this.db, sql`SELECT COALESCE(MAX(number), 0) AS count FROM roster_imports`);
  }

  add(person: Person, tokenHash: string, ...audit: Statement[]): Promise<void> {
    return this.db.commit([insertPerson(person, tokenHash), ...audit]);
  }

  change(
    { revision, added = [], updated = [], removedId, isStaged }: PeopleChange,
    others: readonly Statement[] = [],
  ): Promise<void> {
    const changed = [...updated.map(({ id }) => id), ...(removedId === undefined ? [] : [removedId])];
    return this.changeAccess([
      sql`INSERT INTO roster_imports (number, at, changed)
          VALUES (${revision + 1}, ${Date.now()}, ${isStaged ? null : JSON.stringify(changed)})`,
      ...added.map(({ person, tokenHash }) => insertPerson(person, tokenHash)),
      ...unstageFacts(updated),
      ...updated.map(updatePerson),
      ...others,
    ]);
  }

  /** A null hash revokes the token. */
  setToken(id: string, tokenHash: string | null, ...audit: Statement[]): Promise<void> {
    return this.changeAccess([
      guard`UPDATE people SET token_hash = ${tokenHash}, token_used = 0, staged_token_hash = NULL, staged_token_by = NULL
            WHERE id = ${id} AND merged_into IS NULL`,
      ...audit,
    ]);
  }

  /** It is a Conflict if any of the old tokens has been used or revoked meanwhile. */
  replaceUnusedTokens(
    tokens: readonly { person: Person; tokenHash: string }[],
    audit: readonly Statement[],
  ): Promise<void> {
    return this.changeAccess([
      ...tokens.map(
        ({ person, tokenHash }) =>
          guard`UPDATE people SET token_hash = ${tokenHash}
                WHERE id = ${person.id} AND token_used = 0 AND token_hash IS NOT NULL AND staged_token_by IS NULL`,
      ),
      ...audit,
    ]);
  }

  /** It is a Conflict if the token is being replaced as an unused one, or has just been. */
  markUsed(tokenHash: string): Promise<void> {
    return this.db.commit([
      guard`UPDATE people SET token_used = 1 WHERE token_hash = ${tokenHash} AND staged_token_by IS NULL`,
    ]);
  }

  /** How often any process has changed who may do what. It is undefined where finding out would cost a round trip. */
  accessVersion(): Promise<number> | undefined {
    if (this.db.isShared) return undefined;
    const turn = currentTurn();
    if (turn === undefined || turn !== this.lastAccessRead?.turn) {
      this.lastAccessRead = { turn, version: readCount(this.db, sql`SELECT count FROM access_changes`) };
    }
    return this.lastAccessRead.version;
  }

  private async changeAccess(statements: readonly Statement[]): Promise<void> {
    await this.db.commit([
      ...statements,
      sql`INSERT INTO access_changes (id, count) VALUES (1, 1)
          ON CONFLICT (id) DO UPDATE SET count = access_changes.count + 1`,
    ]);
    this.db.announce(ACCESS);
  }
}
