import { ApiError, getAll, post } from '../../api/client.js';
import type { Attempt, Person } from '../../api/types.js';
import { card, empty, muted, notice, page } from '../../ui/components.js';
import { button, copyable, ResultArea } from '../../ui/controls.js';
import { div, link } from '../../ui/dom.js';
import type { PageContext } from '../../ui/navigation.js';
import { assignmentHash, attemptsTable, COURSE, getStudents } from '../common.js';

function tokenCard({ id, name, hasToken }: Person): HTMLElement {
  const resultArea = new ResultArea();
  const replace = async (): Promise<HTMLElement> => {
    const { token } = await post('/v1/people/{id}/token', { path: { id } });
    return div(
      'stack',
      notice('good', 'Here is the new token. It is shown only this once.'),
      copyable(token, 'the token'),
    );
  };
  const ask = (): void => {
    if (confirm(`Give ${name} a new token? The old one stops working at once.`)) void resultArea.run(replace);
  };
  const state = hasToken ? 'A lost token cannot be shown again, only replaced.' : 'Their token is revoked.';
  return card(
    'Token',
    muted(`${state} Games and marks stay.`),
    button('', ask, 'Replace the token'),
    resultArea.element,
  );
}

export async function studentPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const [students, assignments, attempts] = await Promise.all([
    getStudents(signal),
    getAll('/v1/assignments', { signal }),
    getAll('/v1/attempts', { query: { studentId: id }, signal }),
  ]);
  const student = students.find((each) => each.id === id);
  if (!student) throw new ApiError('There is no such student.', 404);

  const titles = new Map(assignments.map((each) => [each.id, each.title]));
  const titleOf = ({ assignmentId }: Attempt): string => titles.get(assignmentId) ?? assignmentId;
  const list =
    attempts.length > 0
      ? attemptsTable(attempts, {
          name: 'Assignment',
          value: titleOf,
          show: (attempt) => link(assignmentHash(attempt.assignmentId), '', titleOf(attempt)),
        })
      : empty('No attempts yet');
  return page(
    {
      title: student.name,
      breadcrumbs: [COURSE, ['Students', '#/course/students']],
      note: [student.email, student.studentNumber].filter(Boolean).join(' · '),
    },
    div('split', card('Attempts', list), tokenCard(student)),
  );
}
