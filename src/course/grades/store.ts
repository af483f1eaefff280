import { type Database, readOne, sql, sqlWithList } from '../../platform/db/database';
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

export function versionOfOverride(override: OverrideRecord | undefined): number {
  return override ? versionOf([override.score, override.reason]) : NO_VERSION;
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
}
