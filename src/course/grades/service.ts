import { sumMarks } from '../../engine/report';
import { type Member, OPERATOR, Role, teaches } from '../../platform/caller';
import { forbidden } from '../../platform/errors';
import { Keep, type PreparedAssignment } from '../assignments/schema';
import type { Assignments } from '../assignments/service';
import { maxScoreOf, scoreOf } from '../attempts/marks';
import type { Scorer } from '../attempts/scorer';
import type { AttemptStore, CountedAttempt } from '../attempts/store';
import type { People } from '../people/service';
import { type GradebookFormat, type GradebookRow, writeGradebook } from './gradebook';

export interface StudentGrade extends GradebookRow {
  /** The attempt that gave the score. */
  readonly attemptId: string | null;
  /** Attempts that have ended but cannot be scored, and so are missing from the score. */
  readonly unscored: number;
}

export interface Gradebook {
  readonly assignment: PreparedAssignment;
  /** Every student whom the viewer teaches, in the order of the roster. */
  readonly grades: StudentGrade[];
}

export interface RankedGrade extends StudentGrade {
  readonly score: number;
  /** Equal scores share a rank. */
  readonly rank: number;
}

export class Grades {
  constructor(
    private readonly attempts: AttemptStore,
    private readonly assignments: Assignments,
    private readonly people: People,
    private readonly scorer: Scorer,
  ) {}

  async gradebook(viewer: Member, assignmentId: string): Promise<Gradebook> {
    const assignment = await this.assignments.load(assignmentId);
    const faults = await this.scorer.scoreOverdue(assignmentId);
    const byOwner = new Map<string, CountedAttempt[]>();
    for (const attempt of await this.attempts.counted(assignmentId)) {
      byOwner.set(attempt.owner, [...(byOwner.get(attempt.owner) ?? []), attempt]);
    }
    const students = (await this.people.all(Role.Student)).filter(({ id }) => teaches(viewer, id));
    const grades = students.map((student) => {
      const attempts = byOwner.get(student.id) ?? [];
      const unscored = attempts.filter(({ id }) => faults.has(id)).length;
      return { student, ...gradeOf(assignment, attempts), unscored };
    });
    return { assignment, grades };
  }

  async file(viewer: Member, assignmentId: string, format: GradebookFormat): Promise<string> {
    const { assignment, grades } = await this.gradebook(viewer, assignmentId);
    const taskIds = assignment.tasks.map(({ id }) => id);
    return writeGradebook(
      format,
      { title: assignment.title, maxScore: maxScoreOf(assignment), taskIds },
      grades,
    );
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
}

function gradeOf(
  { tasks, keep }: PreparedAssignment,
  attempts: readonly CountedAttempt[],
): Omit<StudentGrade, 'student' | 'unscored'> {
  let kept: Omit<StudentGrade, 'student' | 'unscored' | 'attempts'> = {
    attemptId: null,
    score: null,
    taskScores: tasks.map(() => null),
  };
  for (const { id, results } of attempts) {
    if (!results) continue;
    const taskScores = tasks.map((task, index) => scoreOf(task, results[index]));
    const score = sumMarks(taskScores);
    if (keep === Keep.Last || score > (kept.score ?? -1)) kept = { attemptId: id, score, taskScores };
  }
  return { ...kept, attempts: attempts.length };
}
