import { maySee, type Member, OPERATOR, refuseTutor, Role, teaches } from '../../platform/caller';
import { forbidden, notFound } from '../../platform/errors';
import { applyPatch } from '../assignments/patch';
import { practiceWarnings } from '../assignments/prepare';
import type { AssignmentChange } from '../assignments/request-wire';
import type { PreparedAssignment } from '../assignments/schema';
import type { Assignments } from '../assignments/service';
import type { AssignmentRecord, ExtensionRecord } from '../assignments/store';
import { deadlineOf, termsOf } from '../assignments/terms';
import type { Scorer } from '../attempts/scorer';
import type { CountedAttempt } from '../attempts/store';
import type { People } from '../people/service';
import type { Person } from '../people/store';
import type { Store } from '../store';
import { gradeOf } from './grade';
import type { GradebookRow } from './gradebook';
import type { OverrideRecord } from './store';

export interface Gradebook {
  readonly assignment: PreparedAssignment;
  /** Every student whom the viewer teaches and who has not withdrawn, in the order of the roster. */
  readonly grades: GradebookRow[];
}

export interface RankedGrade extends GradebookRow {
  readonly score: number;
  /** Equal scores share a rank. */
  readonly rank: number;
}

/** What a change to an assignment would do. */
export interface ChangePreview {
  readonly assignment: AssignmentRecord;
  readonly gradesMoved: number;
  readonly attemptsEnded: number;
  readonly warnings: string[];
}

/** What is stored of one student's work on an assignment. */
interface StudentRecords {
  readonly student: Person;
  readonly attempts: readonly CountedAttempt[];
  /** The ids of those that have ended but cannot be scored. */
  readonly unscored: readonly string[];
  readonly extension?: ExtensionRecord;
  readonly override?: OverrideRecord;
}

export class Grades {
  constructor(
    private readonly store: Store,
    private readonly assignments: Assignments,
    private readonly people: People,
    private readonly scorer: Scorer,
  ) {}

  async gradebook(viewer: Member, assignmentId: string): Promise<Gradebook> {
    const assignment = await this.assignments.load(assignmentId);
    const records = await this.recordsOf(assignmentId, await this.classOf(viewer));
    return { assignment, grades: records.map((each) => gradeFrom(assignment, each)) };
  }

  /** A student may read only their own. */
  async grade(
    member: Member,
    assignmentId: string,
    studentId: string,
  ): Promise<{ assignment: PreparedAssignment; grade: GradebookRow }> {
    const { assignment } = await this.assignments.get(member, assignmentId);
    if (!maySee(member, studentId)) {
      refuseTutor(member);
      throw notFound('student with this id');
    }
    const [records] = await this.recordsOf(assignmentId, [await this.people.student(studentId)]);
    return { assignment, grade: gradeFrom(assignment, records) };
  }

  /** Checks a change and grades the class by it, but stores nothing of it. */
  async preview(assignmentId: string, change: AssignmentChange): Promise<ChangePreview> {
    const before = await this.assignments.load(assignmentId);
    const after = { ...applyPatch(before, change), revision: before.revision };
    const records = await this.recordsOf(assignmentId, await this.classOf(OPERATOR));
    const moved = records.filter((each) => gradeFrom(before, each).score !== gradeFrom(after, each).score);
    const ended = records.flatMap(({ attempts, unscored, extension }) =>
      attempts.filter(
        ({ id, startedAt, results }) =>
          !results &&
          !unscored.includes(id) &&
          deadlineOf(termsOf(after, extension), { startedAt, practice: false }) <= Date.now(),
      ),
    );
    return {
      assignment: after,
      gradesMoved: moved.length,
      attemptsEnded: ended.length,
      warnings: [
        ...(change.practice ? practiceWarnings(after) : []),
        ...(await this.assignments.overrideWarnings(after)),
      ],
    };
  }

  async leaderboard(member: Member, assignmentId: string): Promise<RankedGrade[]> {
    const { assignment } = await this.assignments.get(member, assignmentId);
    const isStudent = member.role === Role.Student;
    if (!assignment.leaderboard && isStudent) {
      throw forbidden('Staff have not turned this leaderboard on.');
    }
    // A student is ranked against the whole class, but is shown no names.
    const { grades } = await this.gradebook(isStudent ? OPERATOR : member, assignmentId);
    const scored = grades.flatMap((grade) =>
      grade.score === null ? [] : [{ ...grade, score: grade.score }],
    );
    // Ties fall by a random id, since the roster's order would give names away.
    scored.sort((a, b) => b.score - a.score || (a.student.id < b.student.id ? -1 : 1));
    let rank = 0;
    return scored.map((grade, index) => {
      if (index === 0 || grade.score < scored[index - 1].score) rank = index + 1;
      return { ...grade, rank };
    });
  }

  private async classOf(viewer: Member): Promise<Person[]> {
    return (await this.people.all(Role.Student)).filter(
      ({ id, withdrawn }) => !withdrawn && teaches(viewer, id),
    );
  }

  /** Attempts that have run out of time are scored first. */
  private async recordsOf(assignmentId: string, students: readonly Person[]): Promise<StudentRecords[]> {
    const faults = await this.scorer.scoreOverdue(assignmentId);
    const [counted, extensions, overrides] = await Promise.all([
      this.store.attempts.counted(assignmentId, students.length === 1 ? students[0].id : undefined),
      this.store.assignments.extensions(assignmentId).then(byStudent),
      this.store.overrides.list(assignmentId).then(byStudent),
    ]);
    const byOwner = new Map(students.map(({ id }): [string, CountedAttempt[]] => [id, []]));
    for (const attempt of counted) byOwner.get(attempt.owner)?.push(attempt);
    return students.map((student) => {
      const attempts = byOwner.get(student.id) ?? [];
      return {
        student,
        attempts,
        unscored: attempts.filter(({ id }) => faults.has(id)).map(({ id }) => id),
        extension: extensions.get(student.id),
        override: overrides.get(student.id),
      };
    });
  }
}

function gradeFrom(
  assignment: PreparedAssignment,
  { student, attempts, unscored, extension, override }: StudentRecords,
): GradebookRow {
  const { closesAt } = termsOf(assignment, extension);
  const grade = gradeOf(assignment, { closesAt, attempts, override });
  return { student, ...grade, attempts: attempts.length, unscored: unscored.length, override };
}

function byStudent<Item extends { studentId: string }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.studentId, item]));
}
