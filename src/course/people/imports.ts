import type { Member } from '../../platform/caller';
import { type Database, guard, readOne, sql, type Statement } from '../../platform/db/database';
import { newId } from '../../platform/ids';
import { mapSlices, SLICE } from '../../platform/slices';
import { auditImport, auditPerson } from './audit';
import type { RosterChange } from './roster/plan';
import { insertPerson, type PeopleStore, type Person } from './store';

const ABANDONED_AFTER_MS = 10 * 60 * 1000;

/**
 * Stores what a roster changes, all of it or none. One commit of a long roster would hold up every move,
 * so that is staged out of sight in slices, and a last commit shows it.
 */
export class RosterImports {
  constructor(
    private readonly db: Database,
    private readonly people: PeopleStore,
  ) {}

  /** `last` joins the commit that shows the changes. It is a Conflict unless the roster is still at `revision`. */
  async store(
    actor: Member,
    revision: number,
    changes: readonly RosterChange[],
    last: readonly Statement[],
  ): Promise<void> {
    await this.discardAbandoned();
    if (changes.length > SLICE) return this.stage(actor, revision, changes, last);
    const added = changes.flatMap(({ person, tokenHash }) => (tokenHash ? [{ person, tokenHash }] : []));
    const updated = changes.filter(({ known }) => known).map(({ person }) => person);
    await this.people.change({ revision, added, updated }, [
      auditImport(actor, changes),
      ...changes.map(({ known, person }) => auditPerson(actor, known, person)),
      ...last,
    ]);
  }

  private async stage(
    actor: Member,
    revision: number,
    changes: readonly RosterChange[],
    last: readonly Statement[],
  ): Promise<void> {
    const id = newId();
    await this.db.commit([
      sql`INSERT INTO staged_imports (id, touched_at) VALUES (${id}, ${Date.now()})`,
      auditImport(actor, changes, id),
    ]);
    try {
      let place = 0;
      await mapSlices(changes, (slice) =>
        this.db.commit([
          guard`UPDATE staged_imports SET touched_at = ${Date.now()} WHERE id = ${id} AND touched_at > 0`,
          ...slice.flatMap(({ person, known, tokenHash }) => [
            tokenHash ? insertPerson(person, tokenHash, id) : stageStudent(person, id, place++),
            auditPerson(actor, known, person, id),
          ]),
        ]),
      );
      await this.people.change({ revision }, [...publish(id), ...last]);
    } catch (error) {
      // If this fails too, a later import clears up.
      await this.discard(id).catch(() => undefined);
      throw error;
    }
  }

  private async discardAbandoned(): Promise<void> {
    const abandoned = await this.db.read<{ id: string }>(
      sql`SELECT id FROM staged_imports WHERE touched_at < ${Date.now() - ABANDONED_AFTER_MS}`,
    );
    for (const { id } of abandoned) await this.discard(id);
  }

  /** It is given up first, so that it can never be shown in part. One that has been shown is left alone. */
  private async discard(id: string): Promise<void> {
    await this.db.commit([sql`UPDATE staged_imports SET touched_at = 0 WHERE id = ${id}`]);
    if (!(await readOne(this.db, sql`SELECT id FROM staged_imports WHERE id = ${id}`))) return;
    const anyLeft = sql`SELECT 1 FROM audit WHERE import_id = ${id} UNION ALL SELECT 1 FROM people WHERE import_id = ${id} LIMIT 1`;
    while (await readOne(this.db, anyLeft)) {
      await this.db.commit([
        sql`DELETE FROM people WHERE seq IN (SELECT seq FROM people WHERE import_id = ${id} LIMIT ${SLICE})`,
        sql`DELETE FROM audit WHERE seq IN (SELECT seq FROM audit WHERE import_id = ${id} LIMIT ${SLICE})`,
      ]);
    }
    await this.db.commit(unstage(id));
  }
}

function stageStudent(person: Person, importId: string, place: number): Statement {
  const { id, name, email, studentNumber, login, sections, canvas } = person;
  return sql`INSERT INTO staged_students (import_id, place, id, name, email, student_number, login, sections, canvas)
             VALUES (${importId}, ${place}, ${id}, ${name}, ${email}, ${studentNumber}, ${login},
                     ${JSON.stringify(sections)}, ${canvas && JSON.stringify(canvas)})`;
}

function publish(id: string): Statement[] {
  return [
    guard`UPDATE staged_imports SET touched_at = touched_at WHERE id = ${id} AND touched_at > 0`,
    sql`UPDATE people
        SET name = s.name, email = s.email, student_number = s.student_number, login = s.login,
            sections = s.sections, canvas = s.canvas
        FROM staged_students s WHERE s.import_id = ${id} AND s.id = people.id`,
    ...unstage(id),
  ];
}

function unstage(id: string): Statement[] {
  return [
    sql`DELETE FROM staged_students WHERE import_id = ${id}`,
    sql`DELETE FROM staged_imports WHERE id = ${id}`,
  ];
}
