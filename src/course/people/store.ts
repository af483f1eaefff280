import { type Member, Role } from '../../platform/caller';
import { type Database, readCount, readOne, sql, type Statement } from '../../platform/db/database';
import { fromJson } from '../../platform/db/json';
import type { CanvasIdentity, StudentFacts } from './roster/entry';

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

interface PersonRow {
  seq: number;
  id: string;
  role: Role;
  name: string;
  email: string | null;
  student_number: string | null;
  canvas: string | null;
  token_hash: string | null;
}

function toPerson({ seq, id, role, name, email, ...row }: PersonRow): Person & { seq: number } {
  const canvas = row.canvas === null ? null : fromJson<CanvasIdentity>(row.canvas);
  return {
    seq,
    id,
    role,
    name,
    email,
    studentNumber: row.student_number,
    canvas,
    hasToken: row.token_hash !== null,
  };
}

function insertPerson(
  { id, role, name, email, studentNumber, canvas }: Person,
  tokenHash: string,
): Statement {
  return sql`INSERT INTO people (id, role, name, email, student_number, canvas, token_hash)
             VALUES (${id}, ${role}, ${name}, ${email}, ${studentNumber}, ${canvas && JSON.stringify(canvas)}, ${tokenHash})`;
}

function updatePerson({ id, name, email, studentNumber, canvas }: Person): Statement {
  return sql`UPDATE people
             SET name = ${name}, email = ${email}, student_number = ${studentNumber},
                 canvas = ${canvas && JSON.stringify(canvas)}
             WHERE id = ${id}`;
}

export class PeopleStore {
  constructor(private readonly db: Database) {}

  async find(id: string): Promise<Person | undefined> {
    const row = await readOne<PersonRow>(this.db, sql`SELECT * FROM people WHERE id = ${id}`);
    return row && toPerson(row);
  }

  findByToken(tokenHash: string): Promise<Member | undefined> {
    return readOne(this.db, sql`SELECT id, role FROM people WHERE token_hash = ${tokenHash}`);
  }

  async list(role: Role, after: number, count: number): Promise<(Person & { seq: number })[]> {
    const rows = await this.db.read<PersonRow>(
      sql`SELECT * FROM people WHERE role = ${role} AND seq > ${after} ORDER BY seq LIMIT ${count}`,
    );
    return rows.map(toPerson);
  }

  countStudents(): Promise<number> {
    return readCount(this.db, sql`SELECT COUNT(*) AS count FROM people WHERE role = ${Role.Student}`);
  }

  countImports(): Promise<number> {
    return readCount(this.db, sql`SELECT COUNT(*) AS count FROM roster_imports`);
  }

  add(person: Person, tokenHash: string): Promise<void> {
    return this.db.commit([insertPerson(person, tokenHash)]);
  }

  importRoster({ importNumber, added, updated }: RosterChange): Promise<void> {
    return this.db.commit([
      sql`INSERT INTO roster_imports (number, at) VALUES (${importNumber}, ${Date.now()})`,
      ...added.map(({ person, tokenHash }) => insertPerson(person, tokenHash)),
      ...updated.map(updatePerson),
    ]);
  }

  setToken(id: string, tokenHash: string | null): Promise<void> {
    return this.db.commit([sql`UPDATE people SET token_hash = ${tokenHash} WHERE id = ${id}`]);
  }
}
