import { type Database, guard, readOne, sql, sqlWithList, type Statement } from '../../platform/db/database';
import { readStudentRows } from '../people/by-student';
import { guardNotMerged } from '../people/merge';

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

  set(assignmentId: string, { studentId, score, reason }: OverrideRecord, audit: Statement): Promise<void> {
    return this.db.commit([
      guardNotMerged(studentId),
      sql`INSERT INTO overrides (assignment_id, student_id, hundredths, reason)
          VALUES (${assignmentId}, ${studentId}, ${score === null ? null : Math.round(100 * score)}, ${reason})
          ON CONFLICT (assignment_id, student_id) DO UPDATE
          SET hundredths = excluded.hundredths, reason = excluded.reason`,
      audit,
    ]);
  }

  delete(assignmentId: string, studentId: string, audit: Statement): Promise<void> {
    return this.db.commit([
      guard`DELETE FROM overrides WHERE assignment_id = ${assignmentId} AND student_id = ${studentId}`,
      audit,
    ]);
  }
}
