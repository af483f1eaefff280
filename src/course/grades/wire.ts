import { type Member, teaches } from '../../platform/caller';
import type { Paged, PageQuery } from '../../platform/http/wire';
import type { PreparedAssignment } from '../assignments/schema';
import { maxScoreOf, maxScoreOfTask } from '../attempts/marks';
import type { RankedGrade, StudentGrade } from './service';

/** `json` is a list. `csv` has a column for each task; `canvas` and `moodle` import into those gradebooks. */
export enum GradesFormat {
  Json = 'json',
  Csv = 'csv',
  Canvas = 'canvas',
  Moodle = 'moodle',
}

export interface GradesQuery extends PageQuery {
  /** The default is `json`. The files hold every student, whatever the `limit`. */
  format?: GradesFormat;
}

/** One task's share of a grade. */
export interface TaskGrade {
  /** The task. */
  id: string;
  /** Null with no finished attempt. */
  score: number | null;
  /** Its points, or 0 if it is voided. */
  maxScore: number;
}

/** One student's grade. */
export interface Grade {
  /** The student. */
  studentId: string;
  /** Their name. */
  name: string;
  /** Their best or last score, as the assignment says. Null with no finished attempt. */
  score: number | null;
  /** The marks on offer. */
  maxScore: number;
  /**
   * The counted attempts that they have started.
   * @isInt
   */
  attempts: number;
  /** The attempt that gave the score. */
  attemptId: string | null;
  /**
   * Only if there are any: the attempts that have ended but cannot be scored, and so are missing from `score`.
   * @isInt
   */
  unscoredAttempts?: number;
  /** The score, task by task. */
  tasks: TaskGrade[];
}

/** A page of grades, in the order of the roster. */
export interface GradeList extends Paged {
  /** One for each student. */
  items: Grade[];
}

/** One place on a leaderboard. */
export interface LeaderboardEntry {
  /**
   * From 1. Equal scores share a rank.
   * @isInt
   */
  rank: number;
  /** The grade. */
  score: number;
  /** Whether this place is yours. */
  isYou: boolean;
  /** Only for staff. */
  studentId?: string;
  /** Only for staff. */
  name?: string;
}

/** A page of a leaderboard, best first. */
export interface Leaderboard extends Paged {
  /** The places. */
  items: LeaderboardEntry[];
}

export function presentGrade(assignment: PreparedAssignment, grade: StudentGrade): Grade {
  const { student, score, attempts, attemptId, taskScores } = grade;
  const tasks = assignment.tasks.map((task, i) => ({
    id: task.id,
    score: taskScores[i],
    maxScore: maxScoreOfTask(task),
  }));
  return {
    studentId: student.id,
    name: student.name,
    score,
    maxScore: maxScoreOf(assignment),
    attempts,
    attemptId,
    unscoredAttempts: grade.unscored || undefined,
    tasks,
  };
}

export function presentLeaderboardEntry(
  viewer: Member,
  { rank, score, student }: RankedGrade,
): LeaderboardEntry {
  const entry = { rank, score, isYou: student.id === viewer.id };
  return teaches(viewer, student.id) ? { ...entry, studentId: student.id, name: student.name } : entry;
}
