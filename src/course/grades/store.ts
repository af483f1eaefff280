import { type Database, guard, readOne, sql, sqlWithList, type Statement } from '../../platform/db/database';
import { NO_VERSION, versionOf } from '../../platform/versions';
import { readStudentRows } from '../people/by-student';

/** A grade that staff gave in place of the earned one. */
export interface OverrideRecord {
  readonly studentId: string;
  /** Null if the student is excused. */
  readonly score: number | null;
  readonly reason: string;
}

interface OverrideRow {
  student_id: string;
  hundredths: number | null;
  reason: string;
}

function toOverride({ student_id: studentId, hundredths, reason }: OverrideRow): OverrideRecord {
  return { studentId, score: hundredths === null ? null : hundredths / 100, reason };
}

function hundredthsOf({ score }: OverrideRecord): number | null {
  return score === null ? null : Math.round(100 * score);
}

export function versionOfOverride(override: OverrideRecord | undefined): number {
  return override ? versionOf([hundredthsOf(override), override.reason]) : NO_VERSION;
}

/** Fails its commit unless a student's override is still `read`. It needs the student's row to be locked. */
export function guardOverride(id: string, studentId: string, read: OverrideRecord | undefined): Statement {
  return read
    ? guard`SELECT 1 FROM overrides WHERE assignment_id = ${id} AND student_id = ${studentId}
              AND hundredths IS NOT DISTINCT FROM ${hundredthsOf(read)} AND reason = ${read.reason}`
    : guard`SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM overrides WHERE assignment_id = ${id} AND student_id = ${studentId})`;
}

export class OverrideStore {
  constructor(private readonly db: Database) {}

  async find(assignmentId: string, studentId: string): Promise<OverrideRecord | undefined> {
    const row = await readOne<OverrideRow>(
      this.db,
      sql`SELECT * FROM overrides WHERE assignment_id = ${assignmentId} AND student_id = ${studentId}`,
    );
    return row && toOverride(row);
  }

  /** The overrides of up to a slice of students. */
  async findAll(assignmentId: string, studentIds: readonly string[]): Promise<OverrideRecord[]> {
    const rows = await this.db.read<OverrideRow>(
      sqlWithList`SELECT * FROM overrides WHERE assignment_id = ${assignmentId} AND student_id IN (${studentIds})`,
    );
    return rows.map(toOverride);
  }

  async list(assignmentId: string): Promise<OverrideRecord[]> {
    const rows = await readStudentRows<OverrideRow>(
      this.db,
      (afterId, count) => sql`
        SELECT * FROM overrides WHERE assignment_id = ${assignmentId} AND student_id > ${afterId}
        ORDER BY student_id LIMIT ${count}`,
    );
    return rows.map(toOverride);
  }

  set(assignmentId: string, override: OverrideRecord, ...first: Statement[]): Promise<void> {
    return this.db.commit([
      ...first,
      sql`INSERT INTO overrides (assignment_id, student_id, hundredths, reason)
          VALUES (${assignmentId}, ${override.studentId}, ${hundredthsOf(override)}, ${override.reason})
          ON CONFLICT (assignment_id, student_id) DO UPDATE
          SET hundredths = excluded.hundredths, reason = excluded.reason`,
    ]);
  }

  delete(assignmentId: string, studentId: string, ...first: Statement[]): Promise<void> {
    return this.db.commit([
      ...first,
      guard`DELETE FROM overrides WHERE assignment_id = ${assignmentId} AND student_id = ${studentId}`,
    ]);
  }
}
