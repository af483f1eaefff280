import { getAll, send } from '../api/client.js';
import { request } from '../api/request.js';
import type { Assignment, Grade } from '../api/types.js';
import { card, empty, muted, stat, stats } from '../ui/components.js';
import { button, ResultArea, saveFile } from '../ui/controls.js';
import { div, link } from '../ui/dom.js';
import { formatNumber, formatScore } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { type Column, table } from '../ui/table.js';
import { histogram, passRates } from './charts.js';
import { attemptHash, studentHash, tasksTable } from './common.js';

const EXPORTS = [
  ['csv', 'CSV'],
  ['canvas', 'Canvas'],
  ['moodle', 'Moodle'],
] as const;

/** A plain link could not carry the token. */
function exportButtons({ id }: Assignment): HTMLElement {
  const resultArea = new ResultArea();
  const buttons = EXPORTS.map(([format, name]) => {
    const download = async (): Promise<null> => {
      const response = await send(
        request('get', '/v1/assignments/{id}/grades', { path: { id }, query: { format } }),
      );
      saveFile(format === 'csv' ? `${id}.csv` : `${id}-${format}.csv`, await response.blob());
      return null;
    };
    return button('', () => void resultArea.run(download), icon('download'), name);
  });
  return div('stack', div('row', ...buttons), resultArea.element);
}

function summary(scores: readonly number[], students: number, maxScore: number): HTMLElement {
  const sorted = scores.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const outOf = (score: number): string => formatScore({ score: sorted.length > 0 ? score : null, maxScore });
  return stats(
    stat('Graded', `${formatNumber(sorted.length)} of ${formatNumber(students)}`),
    stat('Mean', outOf(sorted.reduce((sum, score) => sum + score, 0) / sorted.length)),
    stat('Median', outOf((sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2)),
  );
}

function gradesTable({ tasks }: Assignment, grades: readonly Grade[]): HTMLElement {
  const taskColumns = tasks.map(({ id }, index): Column<Grade> => ({
    name: id,
    isNumber: true,
    value: (grade) => grade.tasks[index].score,
  }));
  return table('Grades', grades, [
    {
      name: 'Student',
      value: ({ name }) => name,
      show: ({ name, studentId }) => link(studentHash(studentId), '', name),
    },
    {
      name: 'Score',
      isNumber: true,
      value: ({ score }) => score,
      show: ({ score, attemptId }) =>
        attemptId === null ? null : link(attemptHash(attemptId), '', formatNumber(score)),
    },
    ...taskColumns,
    { name: 'Attempts', isNumber: true, value: ({ attempts }) => attempts },
  ]);
}

export async function gradebook(assignment: Assignment, signal: AbortSignal): Promise<HTMLElement[]> {
  const { id, maxScore } = assignment;
  const grades = await getAll('/v1/assignments/{id}/grades', { path: { id }, signal });
  const tasks = card('Tasks', tasksTable(assignment));
  if (grades.length === 0) {
    return [empty('No students yet', link('#/course/students', 'button primary', 'Import a roster')), tasks];
  }

  const graded = grades.filter(({ score }) => score !== null);
  const scores = graded.map(({ score }) => score ?? 0);
  const charts =
    graded.length > 0
      ? div(
          'halves',
          card('Scores', histogram(scores, maxScore)),
          card(
            'Pass rates',
            muted('Of graded students. A pass is half of the marks.'),
            passRates(assignment, graded),
          ),
        )
      : empty('No grades yet', muted('The charts appear with the first finished attempt.'));
  return [
    div('card', div('row spread', summary(scores, grades.length, maxScore), exportButtons(assignment))),
    charts,
    card('Gradebook', gradesTable(assignment, grades)),
    tasks,
  ];
}
