import { ACCESS } from '../../platform/caller';
import { retryConflicts } from '../../platform/db/conflict';
import { type Database, guard, readOne, sql, sqlWithList, type Statement } from '../../platform/db/database';
import { ignoreUnavailable } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { nextSlice, SLICE } from '../../platform/slices';
import type { Person } from './store';

/** Every slice renews a change, so only one whose process has died is left alone this long. */
const ABANDONED_AFTER_MS = 60_000;
/** Each student is several rows, in indexes that are in no order. */
export const STAGED_SLICE = 200;

export interface StagedChange {
  readonly id: string;
  /** Commits one slice. It is a Conflict if the change has been given up. */
  write(statements: readonly Statement[]): Promise<void>;
  /** It goes into the change's last commit, and brings every slice into sight. */
  readonly show: Statement;
}

/**
 * Stores a change to many people, all of it or none, where one commit would hold up every move. The change is written
 * out of sight in slices, one small commit shows it, and its rows are then settled into their places in slices.
 */
export class Staging {
  constructor(private readonly db: Database) {}

  async run<Result>(work: (change: StagedChange) => Promise<Result>): Promise<Result> {
    const id = newId();
    await this.db.commit([sql`INSERT INTO staged_imports (id, touched_at) VALUES (${id}, ${Date.now()})`]);
    let result: Result;
    try {
      result = await work({
        id,
        write: (statements) =>
          this.db.commit([
            guard`UPDATE staged_imports SET touched_at = ${Date.now()} WHERE id = ${id} AND touched_at > 0`,
            ...statements,
          ]),
        show: guard`UPDATE staged_imports SET is_shown = 1 WHERE id = ${id} AND touched_at > 0`,
      });
    } catch (error) {
      // If this fails too, `tidy` clears up.
      await this.discard(id).catch(() => undefined);
      throw error;
    }
    // The change has happened, even if the disk has since filled up.
    await this.settle().catch(ignoreUnavailable);
    return result;
  }

  /** Settles every change that has been shown. Any process may do it. */
  async settle(): Promise<void> {
    for (const { id } of await this.db.read<{ id: string }>(
      sql`SELECT id FROM staged_imports WHERE is_shown = 1`,
    )) {
      await this.drain(
        id,
        sql`SELECT 1 FROM staged_students WHERE import_id = ${id} LIMIT 1`,
        settleFacts(id),
      );
      await this.drain(id, anyStagedToken(id), [settleTokens(id)]);
      await this.db.commit([sql`DELETE FROM staged_imports WHERE id = ${id}`]);
      this.db.announce(ACCESS);
    }
  }

  /** Finishes or undoes what a process left when it died. */
  async tidy(): Promise<void> {
    await this.settle();
    const abandoned = await this.db.read<{ id: string }>(
      sql`SELECT id FROM staged_imports WHERE touched_at < ${Date.now() - ABANDONED_AFTER_MS}`,
    );
    for (const { id } of abandoned) await this.discard(id);
  }

  /** It is given up first, so that it can never be shown in part. One that has been shown is left alone. */
  private async discard(id: string): Promise<void> {
    await this.db.commit([sql`UPDATE staged_imports SET touched_at = 0 WHERE id = ${id} AND is_shown = 0`]);
    if (!(await readOne(this.db, sql`SELECT id FROM staged_imports WHERE id = ${id} AND is_shown = 0`))) {
      return;
    }
    await this.drain(id, anyStagedToken(id), [
      sql`UPDATE people SET staged_token_hash = NULL, staged_token_by = NULL
          WHERE seq IN (SELECT seq FROM people WHERE staged_token_by = ${id} LIMIT ${SLICE})`,
    ]);
    const anyRow = sql`
      SELECT 1 FROM people WHERE import_id = ${id} UNION ALL SELECT 1 FROM staged_students WHERE import_id = ${id}
      UNION ALL SELECT 1 FROM audit WHERE import_id = ${id} LIMIT 1`;
    await this.drain(id, anyRow, [
      sql`DELETE FROM people WHERE seq IN (SELECT seq FROM people WHERE import_id = ${id} LIMIT ${STAGED_SLICE})`,
      deleteStagedFacts(id),
      sql`DELETE FROM audit WHERE seq IN (SELECT seq FROM audit WHERE import_id = ${id} LIMIT ${STAGED_SLICE})`,
    ]);
    await this.db.commit([sql`DELETE FROM staged_imports WHERE id = ${id}`]);
  }

  /** Commits `slice` for as long as `anyLeft` finds a row. The lock makes two processes take turns. */
  private async drain(id: string, anyLeft: Statement, slice: readonly Statement[]): Promise<void> {
    const lock = sql`UPDATE staged_imports SET touched_at = touched_at WHERE id = ${id}`;
    while (await readOne(this.db, anyLeft)) {
      // A deadlock here must not make the caller repeat a change that has happened.
      await retryConflicts(() => this.db.commit([lock, ...slice]));
      await nextSlice();
    }
  }
}

/** The new details of a known student. */
export function stageFacts(person: Person, changeId: string, place: number): Statement {
  const { id, name, email, studentNumber, login, sections, canvas } = person;
  return sql`INSERT INTO staged_students (import_id, place, id, name, email, student_number, login, sections, canvas)
             VALUES (${changeId}, ${place}, ${id}, ${name}, ${email}, ${studentNumber}, ${login},
                     ${JSON.stringify(sections)}, ${canvas && JSON.stringify(canvas)})`;
}

/** Goes before any other change to people's details, which a roster that is still settling would otherwise undo. */
export function unstageFacts(people: readonly Person[]): Statement[] {
  return [
    sql`UPDATE staged_imports SET touched_at = touched_at WHERE is_shown = 1`,
    sqlWithList`DELETE FROM staged_students WHERE id IN (${people.map(({ id }) => id)})`,
  ];
}

/** From here on, the old token cannot be put to its first use. It is a Conflict if it has been used or revoked. */
export function stageToken(personId: string, tokenHash: string, changeId: string): Statement {
  return guard`UPDATE people SET staged_token_hash = ${tokenHash}, staged_token_by = ${changeId}
               WHERE id = ${personId} AND token_used = 0 AND token_hash IS NOT NULL AND staged_token_by IS NULL`;
}

function settleFacts(id: string): Statement[] {
  return [
    sql`UPDATE people
        SET name = s.name, email = s.email, student_number = s.student_number, login = s.login,
            sections = s.sections, canvas = s.canvas
        FROM (SELECT * FROM staged_students WHERE import_id = ${id} ORDER BY place LIMIT ${STAGED_SLICE}) AS s
        WHERE s.id = people.id`,
    deleteStagedFacts(id),
  ];
}

function deleteStagedFacts(id: string): Statement {
  return sql`DELETE FROM staged_students WHERE import_id = ${id} AND place IN (
               SELECT place FROM staged_students WHERE import_id = ${id} ORDER BY place LIMIT ${STAGED_SLICE})`;
}

function anyStagedToken(id: string): Statement {
  return sql`SELECT 1 FROM people WHERE staged_token_by = ${id} LIMIT 1`;
}

/** The test is made twice, as PostgreSQL repeats only the outer one after waiting for a revocation. */
function settleTokens(id: string): Statement {
  return sql`UPDATE people SET token_hash = staged_token_hash, staged_token_hash = NULL, staged_token_by = NULL
             WHERE seq IN (SELECT seq FROM people WHERE staged_token_by = ${id} LIMIT ${STAGED_SLICE})
               AND COALESCE(staged_token_by, '') = ${id}`;
}
