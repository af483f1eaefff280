import { ApiError, fetchJson, getAll, path, post } from '../api/client.js';
import type { Assignment, Attempt, Person, Schemas } from '../api/types.js';
import { button, copyable, Outlet } from '../ui/controls.js';
import { div, link } from '../ui/dom.js';
import { card, empty, muted, notice, page } from '../ui/components.js';
import type { Visit } from '../ui/navigation.js';
import { assignmentHash, attemptsTable, COURSE, getStudents } from './common.js';

function tokenCard({ id, name, hasToken }: Person): HTMLElement {
  const outlet = new Outlet();
  const replace = async (): Promise<HTMLElement> => {
    const { token } = await fetchJson<Schemas['PersonWithToken']>(post(path`v1/people/${id}/token`));
    return div(
      'stack',
      notice('good', 'Here is the new token. It is shown only this once.'),
      copyable(token, 'the token'),
    );
  };
  const ask = (): void => {
    if (confirm(`Give ${name} a new token? The old one stops working at once.`)) void outlet.run(replace);
  };
  const state = hasToken ? 'A lost token cannot be shown again, only replaced.' : 'Their token is revoked.';
  return card(
    'Token',
    muted(`${state} Games and marks stay.`),
    button('', ask, 'Replace the token'),
    outlet.element,
  );
}

export async function studentPage({ params: [id], signal }: Visit): Promise<HTMLElement> {
  const [students, assignments, attempts] = await Promise.all([
    getStudents(signal),
    getAll<Assignment>('v1/assignments', signal),
    getAll<Attempt>('v1/attempts', signal, { studentId: id }),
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
      trail: [COURSE, ['Students', '#/course/students']],
      note: [student.email, student.studentNumber].filter(Boolean).join(' · '),
    },
    div('split', card('Attempts', list), tokenCard(student)),
  );
}
