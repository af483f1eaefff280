import { roundMarks } from '../../engine/report';
import { leavesFolder } from '../../platform/archive/entry';
import { fractionOf } from '../reports/result';
import type { Result, Row } from '../row';
import { type Gradebook, type GradebookStudent, LATE, type Match, numberIn } from './gradebook';

/** A row, with what is to be returned for it. */
export interface MatchedRow extends Row {
  /** The best name that is known. */
  readonly student: string;
  /** Those in the gradebook whose hand-in it is. */
  readonly owners: readonly GradebookStudent[];
  /** The platform will give the mark to the rest of a group too. */
  readonly hasUnnamedMembers: boolean;
  /** Scaled to the gradebook's maximum, for each owner whose cell is to be filled. */
  readonly marks: ReadonlyMap<GradebookStudent, number>;
  readonly feedbackPaths: readonly string[];
  /** Why a person should look at it. */
  readonly review: readonly string[];
}

/** Decides whose mark each row is, and whether it may go into the gradebook. */
export function matchRows(rows: readonly Row[], gradebook?: Gradebook): MatchedRow[] {
  const matchOrigin = gradebook?.matcherFor(rows.flatMap(({ submission }) => submission.origin ?? []));
  const matches = rows.map(({ submission: { name, origin } }): Match => {
    if (!gradebook) return { students: [] };
    return origin && matchOrigin ? matchOrigin(origin) : matchFolder(gradebook.students, name);
  });
  const claimed = new Set<GradebookStudent>();
  const contested = new Set<GradebookStudent>();
  for (const student of matches.flatMap(({ students }) => students)) {
    (claimed.has(student) ? contested : claimed).add(student);
  }
  return rows.map((row, index) => matchRow(row, matches[index], contested, gradebook?.maximum ?? 0));
}

function matchFolder(all: readonly GradebookStudent[], name: string): Match {
  const exact = all.filter(({ aliases }) => aliases.includes(name));
  const students =
    exact.length > 0
      ? exact
      : all.filter(({ aliases }) => aliases.some((alias) => alias.toLowerCase() === name.toLowerCase()));
  if (students.length === 1) return { students };
  return {
    students: [],
    doubt: "No match: the folder's name is no one student's number, login or email address.",
  };
}

function matchRow(
  row: Row,
  match: Match,
  contested: ReadonlySet<GradebookStudent>,
  maximum: number,
): MatchedRow {
  const { submission, result, note } = row;
  const { students, doubt } = match;
  const review = [
    ...(result ? result.review : [`${note.replace(/\.$/, '')}.`]),
    ...(doubt === undefined ? [] : [doubt]),
  ];
  const marks = new Map<GradebookStudent, number>();
  if (result) {
    const mark = Math.min(maximum, roundMarks(maximum * fractionOf(result)));
    for (const student of students) {
      const obstacle = contested.has(student)
        ? 'has more than one hand-in'
        : obstacleTo(mark, student, result);
      if (obstacle !== undefined) review.push(`Not in the gradebook: ${student.name} ${obstacle}.`);
      else marks.set(student, mark);
      if (obstacle === undefined && replaces(mark, student)) {
        review.push(`It replaces the mark of ${student.mark} that ${student.name} has now.`);
      }
    }
  }
  review.push(...new Set(students.flatMap(({ warnings = [] }) => warnings)));
  if (submission.origin?.isLate) review.push(LATE);

  const paths =
    match.feedbackPaths ?? (submission.feedbackPath === undefined ? [] : [submission.feedbackPath]);
  return {
    ...row,
    student: students.length === 1 ? students[0].name : (submission.origin?.student ?? submission.name),
    owners: students,
    hasUnnamedMembers: marks.size > 0 && match.hasUnnamedMembers === true,
    marks,
    feedbackPaths:
      result && !students.some((student) => contested.has(student)) ? paths.filter(isZipPath) : [],
    review,
  };
}

function obstacleTo(mark: number, student: GradebookStudent, { review }: Result): string | undefined {
  if (student.lock !== undefined || !replaces(mark, student)) return student.lock;
  // A person may have looked at it already, and marked it by hand.
  const isInDoubt = review.length > 0 || numberIn(student.mark) === undefined;
  return isInDoubt ? `keeps the mark of ${student.mark} that is there` : undefined;
}

function replaces(mark: number, student: GradebookStudent): boolean {
  return !/^-?$/.test(student.mark) && numberIn(student.mark) !== mark;
}

function isZipPath(path: string): boolean {
  return !/^[a-z]:/i.test(path) && !leavesFolder({ path: path.replaceAll('\\', '/') });
}
