import { mapSlices } from '../../platform/slices';
import type { PreparedAssignment } from '../assignments/schema';
import type { ExtensionRecord } from '../assignments/store';
import { termsOf } from '../assignments/terms';
import type { CountedAttempt } from '../attempts/records';
import type { Scorer, SettledAttempt } from '../attempts/scorer';
import type { Student } from '../people/store';
import type { Store } from '../store';
import { gradeOf } from './grade';
import type { GradebookRow } from './gradebook';
import type { OverrideRecord } from './store';

/** Fewer than usual, as each may have many attempts. */
const SLICE_STUDENTS = 128;

/** What there is of one student's work on an assignment. */
export interface StudentRecords {
  readonly student: Student;
  readonly attempts: readonly CountedAttempt[];
  /** How many of them have ended but cannot be scored. */
  readonly unscored: number;
  readonly extension?: ExtensionRecord;
  readonly override?: OverrideRecord;
}

/** Reads the records of some students at one assignment. */
export class ClassRecords {
  private constructor(
    private readonly store: Store,
    private readonly assignmentId: string,
    /** The attempts that are over, but whose scoring the store lacks. */
    private readonly lacking: ReadonlyMap<string, SettledAttempt>,
    readonly extensions: ReadonlyMap<string, ExtensionRecord>,
    readonly overrides: ReadonlyMap<string, OverrideRecord>,
  ) {}

  /** Their attempts that have run out of time are scored first. */
  static async open(
    store: Store,
    scorer: Scorer,
    assignmentId: string,
    students: readonly Student[],
  ): Promise<ClassRecords> {
    const lacking = await scorer.scoreOverdue(assignmentId, new Set(students.map(({ id }) => id)));
    return new ClassRecords(
      store,
      assignmentId,
      new Map(lacking.map((attempt) => [attempt.id, attempt])),
      byStudent(await store.assignments.extensions(assignmentId)),
      byStudent(await store.overrides.list(assignmentId)),
    );
  }

  /** The students with a score that could not be stored, and so shows in no tally. */
  ownersOfUnstored(): Set<string> {
    return new Set([...this.lacking.values()].filter(({ unstored }) => unstored).map(({ owner }) => owner));
  }

  async map<T>(students: readonly Student[], convert: (records: StudentRecords) => T): Promise<T[]> {
    const slices = await mapSlices(
      students,
      async (slice) => (await this.read(slice)).map(convert),
      SLICE_STUDENTS,
    );
    return slices.flat();
  }

  private async read(students: readonly Student[]): Promise<StudentRecords[]> {
    const byOwner = new Map(students.map(({ id }): [string, CountedAttempt[]] => [id, []]));
    for (const attempt of await this.store.attempts.counted(this.assignmentId, [...byOwner.keys()])) {
      const results = attempt.results ?? this.lacking.get(attempt.id)?.scoring?.results ?? null;
      byOwner.get(attempt.owner)?.push({ ...attempt, results });
    }
    return students.map((student) => {
      const attempts = byOwner.get(student.id) ?? [];
      return {
        student,
        attempts,
        unscored: attempts.filter(({ id, results }) => !results && this.lacking.has(id)).length,
        extension: this.extensions.get(student.id),
        override: this.overrides.get(student.id),
      };
    });
  }
}

export function gradeFrom(
  assignment: PreparedAssignment,
  { student, attempts, unscored, extension, override }: StudentRecords,
): GradebookRow {
  const { closesAt } = termsOf(assignment, extension);
  const grade = gradeOf(assignment, { closesAt, attempts, override });
  return { student, ...grade, attempts: attempts.length, unscored, override };
}

export function byStudent<Item extends { studentId: string }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.studentId, item]));
}
