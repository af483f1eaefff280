import { type Database, guard, readOne, sql } from '../../platform/db/database';
import { fromJson } from '../../platform/db/json';
import type { AssignmentRecord, AssignmentStore, ExtensionRecord } from '../attempts/records';
import { TaskType } from './document';
import type { PreparedAssignment } from './prepared';

interface AssignmentRow {
  seq: number;
  revision: number;
  document: string;
}

interface ExtensionRow {
  student_id: string;
  closes_at: number | null;
  extra_attempts: number;
  extra_seconds: number;
}

interface Columns {
  opensAt: number | null;
  closesAt: number | null;
  hasSolveTask: number;
  document: string;
}

function toAssignment({ seq, revision, document }: AssignmentRow): AssignmentRecord & { seq: number } {
  return { ...fromJson<PreparedAssignment>(document), revision, seq };
}

function toExtension(row: ExtensionRow): ExtensionRecord {
  return {
    studentId: row.student_id,
    closesAt: row.closes_at,
    extraAttempts: row.extra_attempts,
    extraSeconds: row.extra_seconds,
  };
}

function columnsOf({ revision, ...assignment }: AssignmentRecord): Columns {
  const { opensAt, closesAt, tasks } = assignment;
  return {
    opensAt: opensAt === undefined ? null : Date.parse(opensAt),
    closesAt: closesAt === undefined ? null : Date.parse(closesAt),
    hasSolveTask: Number(tasks.some((task) => task.type === TaskType.Solve && !task.void)),
    document: JSON.stringify(assignment),
  };
}

export class SqlAssignmentStore implements AssignmentStore {
  constructor(private readonly db: Database) {}

  async find(id: string): Promise<AssignmentRecord | undefined> {
    const row = await readOne<AssignmentRow>(this.db, sql`SELECT * FROM assignments WHERE id = ${id}`);
    return row && toAssignment(row);
  }

  async list(
    openedBy: number | undefined,
    after: number,
    count: number,
  ): Promise<(AssignmentRecord & { seq: number })[]> {
    const rows = await this.db.read<AssignmentRow>(sql`
      SELECT * FROM assignments
      WHERE (opens_at IS NULL OR opens_at <= ${openedBy ?? Number.MAX_SAFE_INTEGER}) AND seq > ${after}
      ORDER BY seq LIMIT ${count}`);
    return rows.map(toAssignment);
  }

  async extension(id: string, studentId: string): Promise<ExtensionRecord | undefined> {
    const row = await readOne<ExtensionRow>(
      this.db,
      sql`SELECT * FROM extensions WHERE assignment_id = ${id} AND student_id = ${studentId}`,
    );
    return row && toExtension(row);
  }

  async extensions(id: string): Promise<ExtensionRecord[]> {
    const rows = await this.db.read<ExtensionRow>(sql`
      SELECT e.* FROM extensions e JOIN people p ON p.id = e.student_id WHERE e.assignment_id = ${id} ORDER BY p.seq`);
    return rows.map(toExtension);
  }

  async solveTasksOpenUntil(now: number): Promise<number | null> {
    const [{ latest }] = await this.db.read<{ latest: number | null }>(sql`
      SELECT MAX(CASE WHEN e.closes_at > s.closes_at THEN e.closes_at ELSE s.closes_at END) AS latest
      FROM assignments s LEFT JOIN extensions e ON e.assignment_id = s.id
      WHERE s.has_solve_task = 1 AND (s.opens_at IS NULL OR s.opens_at <= ${now})`);
    return latest !== null && latest > now ? latest : null;
  }

  add(assignment: AssignmentRecord): Promise<void> {
    const { id, revision, timeLimitSeconds } = assignment;
    const { opensAt, closesAt, hasSolveTask, document } = columnsOf(assignment);
    return this.db.commit([
      sql`INSERT INTO assignments (id, revision, opens_at, closes_at, time_limit_seconds, has_solve_task, document)
          VALUES (${id}, ${revision}, ${opensAt}, ${closesAt}, ${timeLimitSeconds}, ${hasSolveTask}, ${document})`,
    ]);
  }

  update(assignment: AssignmentRecord): Promise<void> {
    const { id, revision, timeLimitSeconds } = assignment;
    const { opensAt, closesAt, hasSolveTask, document } = columnsOf(assignment);
    return this.db.commit([
      guard`UPDATE assignments
            SET revision = ${revision}, opens_at = ${opensAt}, closes_at = ${closesAt},
                time_limit_seconds = ${timeLimitSeconds}, has_solve_task = ${hasSolveTask}, document = ${document}
            WHERE id = ${id} AND revision = ${revision - 1}`,
    ]);
  }

  delete(id: string): Promise<void> {
    return this.db.commit([
      sql`DELETE FROM games WHERE attempt_id IN (SELECT id FROM attempts WHERE assignment_id = ${id} AND practice = 1)`,
      sql`DELETE FROM attempts WHERE assignment_id = ${id} AND practice = 1`,
      sql`DELETE FROM assignments WHERE id = ${id}`,
    ]);
  }

  setExtension(
    id: string,
    { studentId, closesAt, extraAttempts, extraSeconds }: ExtensionRecord,
  ): Promise<void> {
    return this.db.commit([
      sql`INSERT INTO extensions (assignment_id, student_id, closes_at, extra_attempts, extra_seconds)
          VALUES (${id}, ${studentId}, ${closesAt}, ${extraAttempts}, ${extraSeconds})
          ON CONFLICT (assignment_id, student_id) DO UPDATE
          SET closes_at = excluded.closes_at, extra_attempts = excluded.extra_attempts,
              extra_seconds = excluded.extra_seconds`,
    ]);
  }

  deleteExtension(id: string, studentId: string): Promise<void> {
    return this.db.commit([
      sql`DELETE FROM extensions WHERE assignment_id = ${id} AND student_id = ${studentId}`,
    ]);
  }
}
