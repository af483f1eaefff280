// What a change does, from each student's grade before it and after it.

import { counted } from '../../platform/cli/terminal';
import type { PreparedAssignment } from '../assignments/schema';
import type { ChangeEffect, ExportedGrade, MovedGrade } from '../assignments/wire';
import { maxScoreOf } from '../attempts/marks';
import type { GradebookRow } from './gradebook';
import type { OverrideRecord } from './store';

export interface Change<Thing> {
  readonly before: Thing;
  readonly after: Thing;
}

const LISTED_GRADES = 50;
const NAMED_STUDENTS = 5;

/** Each pair is one student's grade. After a merge, `after` is the grade of the student who has their work. */
export function effectOf(
  assignment: Change<PreparedAssignment>,
  pairs: readonly Change<GradebookRow>[],
  attemptsEnded: number,
): ChangeEffect {
  const assignmentId = assignment.after.id;
  const [oldMax, newMax] = [maxScoreOf(assignment.before), maxScoreOf(assignment.after)];
  const moved = pairs
    .map(({ before, after }) => ({
      assignmentId,
      studentId: before.student.id,
      name: before.student.name,
      before: exported(before, oldMax),
      after: exported(after, newMax),
    }))
    .filter(hasMoved);
  return {
    gradesMoved: moved.length,
    attemptsEnded,
    grades: largestFalls(moved),
    warnings: [
      ...warnOf(`This removes an override for "${assignmentId}"`, pairs.flatMap(lostOverride)),
      ...warnOf(`An override for "${assignmentId}" hides a higher mark`, pairs.flatMap(hiddenMark)),
      ...warnOf(`An attempt at "${assignmentId}" cannot be scored, and is left out`, pairs.flatMap(unscored)),
    ],
  };
}

/** The effect of one change on several assignments. */
export function sumEffects(effects: readonly ChangeEffect[]): ChangeEffect {
  return {
    gradesMoved: effects.reduce((sum, { gradesMoved }) => sum + gradesMoved, 0),
    attemptsEnded: effects.reduce((sum, { attemptsEnded }) => sum + attemptsEnded, 0),
    grades: largestFalls(effects.flatMap(({ grades }) => grades)),
    warnings: effects.flatMap(({ warnings }) => warnings),
  };
}

export function withWarnings(effect: ChangeEffect, warnings: readonly string[]): ChangeEffect {
  return { ...effect, warnings: [...warnings, ...effect.warnings] };
}

/** Only an override can be above the maximum, as it stands through a regrade that lowers the maximum. */
export function countAbove(maxScore: number, grades: readonly { score: number | null }[]): number {
  return grades.filter(({ score }) => score !== null && score > maxScore).length;
}

export function maximumWarnings(maxScore: number, grades: readonly { score: number | null }[]): string[] {
  const count = countAbove(maxScore, grades);
  if (count === 0) return [];
  const which = count === 1 ? 'One override is' : `${count} overrides are`;
  return [`${which} above the maximum of ${maxScore}, which a gradebook may refuse.`];
}

function exported({ score, override }: GradebookRow, maxScore: number): ExportedGrade {
  return { score, maxScore, excused: override?.score === null };
}

/** An export may be scaled, so the same score out of another maximum has moved, unless it is 0. */
function hasMoved({ before, after }: Change<ExportedGrade>): boolean {
  if (before.score !== after.score || before.excused !== after.excused) return true;
  return (after.score ?? 0) > 0 && before.maxScore !== after.maxScore;
}

function largestFalls(grades: readonly MovedGrade[]): MovedGrade[] {
  const shareOf = ({ score, maxScore }: ExportedGrade): number =>
    maxScore > 0 ? (score ?? 0) / maxScore : 0;
  const riseOf = ({ before, after }: MovedGrade): number => shareOf(after) - shareOf(before);
  return grades.toSorted((one, other) => riseOf(one) - riseOf(other)).slice(0, LISTED_GRADES);
}

function describe({ score }: OverrideRecord): string {
  return score === null ? 'excused' : `set to ${score}`;
}

function lostOverride({ before: { student, override }, after }: Change<GradebookRow>): string[] {
  if (!override || override.score === after.override?.score) return [];
  return [`${student.name} was ${describe(override)} (${override.reason})`];
}

/** A mark that was hidden in the same way before is no news, and a merged student is named once. */
function hiddenMark({ before, after }: Change<GradebookRow>): string[] {
  const { student, override, kept } = after;
  if (!override || !kept || kept.score <= (override.score ?? 0) || before.student.id !== student.id) {
    return [];
  }
  if (before.override?.score === override.score && before.kept?.score === kept.score) return [];
  return [`${student.name} earned ${kept.score}, and is ${describe(override)}`];
}

function unscored({ before, after }: Change<GradebookRow>): string[] {
  return after.unscored > 0 && before.student.id === after.student.id ? [after.student.name] : [];
}

function warnOf(what: string, cases: readonly string[]): string[] {
  if (cases.length === 0) return [];
  const more = cases.length - NAMED_STUDENTS;
  const rest = more > 0 ? `; and ${counted(more, 'other student')}` : '';
  return [`${what}: ${cases.slice(0, NAMED_STUDENTS).join('; ')}${rest}.`];
}
