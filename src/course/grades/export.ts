import { invalid } from '../../platform/errors';
import { fields, numberFrom, oneLine, parseFields } from '../../platform/schema';
import { ASSIGNMENT_LIMITS } from '../assignments/schema';
import { maxScoreOf } from '../attempts/marks';
import { type GradebookFile, type GradebookFormat, writeGradebook } from './gradebook';
import type { Gradebook } from './service';

/** The column in Canvas or Moodle that a file is meant for. */
export interface Column {
  readonly title?: string;
  readonly maxScore?: number;
}

const COLUMN = fields({
  title: oneLine(ASSIGNMENT_LIMITS.titleLength).min(1, 'must not be empty').optional(),
  maxScore: numberFrom(0.01, ASSIGNMENT_LIMITS.points).optional(),
});

/** Checks a column, which only the files for Canvas and Moodle have. */
export function readColumn(format: string, column: Column): Column {
  const { title, maxScore } = parseFields(COLUMN, { title: column.title, maxScore: column.maxScore });
  if (format !== 'canvas' && format !== 'moodle' && (title ?? maxScore) !== undefined) {
    throw invalid(title === undefined ? 'maxScore' : 'title', 'goes only with the format canvas or moodle');
  }
  return { title, maxScore };
}

export async function fileOf(
  { assignment, grades }: Gradebook,
  format: GradebookFormat,
  column: Column,
): Promise<GradebookFile> {
  const maxScore = maxScoreOf(assignment);
  if (maxScore === 0 && column.maxScore !== undefined) {
    throw invalid('maxScore', 'cannot scale an assignment that is out of 0');
  }
  return writeGradebook(
    format,
    {
      title: column.title ?? assignment.title,
      maxScore,
      scaledTo: column.maxScore,
      taskIds: assignment.tasks.map(({ id }) => id),
      allowsLateWork: assignment.late !== undefined,
    },
    grades,
  );
}
