import { getAll } from '../api/client.js';
import type { Assignment } from '../api/types.js';
import { empty, muted, page } from '../ui/components.js';
import { div, h, link } from '../ui/dom.js';
import { count, joinParts } from '../ui/format.js';
import type { PageContext } from '../ui/navigation.js';
import { assignmentHash, ASSIGNMENTS, getMe, tabbedPage } from './common.js';
import { assignmentBadge, attemptsUsed, datesOf } from './terms.js';

function assignmentCard(assignment: Assignment, footnote: string): HTMLElement {
  const { id, title, tasks, maxScore } = assignment;
  return link(
    assignmentHash(id),
    'card',
    div('card-head', h('h2', {}, title), assignmentBadge(assignment)),
    h(
      'p',
      {},
      `${count(tasks.filter((task) => !task.void).length, 'task')} · ${count(maxScore, 'mark')} · ${footnote}`,
    ),
    muted(datesOf(assignment)),
  );
}

export async function coursePage({ signal }: PageContext): Promise<HTMLElement> {
  const [me, assignments] = await Promise.all([getMe(signal), getAll('/v1/assignments', { signal })]);
  const note = `Signed in as ${me.name}`;
  const cards = (footnote: (assignment: Assignment) => string): HTMLElement =>
    div('cards', ...assignments.toReversed().map((each) => assignmentCard(each, footnote(each))));

  if (me.role === 'student') {
    return page(
      { title: 'Assignments', note },
      assignments.length > 0
        ? cards(({ attempts, attemptsUsed: used, extension }) =>
            joinParts(`attempts used: ${attemptsUsed(used, attempts)}`, extension && 'you have an extension'),
          )
        : empty('No assignments yet', muted('They appear here when they open.')),
    );
  }
  const actions =
    me.role === 'staff' &&
    div(
      'row',
      link('#/course/new', 'button primary', 'New assignment'),
      link('#/course/upload', 'button', 'Upload an assignment'),
    );
  if (assignments.length === 0) {
    const advice = muted(
      actions ? 'Start from an example, or upload a file.' : 'They appear here when they open.',
    );
    return tabbedPage(me, ASSIGNMENTS, note, empty('No assignments yet', advice, actions));
  }
  return tabbedPage(
    me,
    ASSIGNMENTS,
    note,
    cards(({ attempts }) => count(attempts, 'attempt')),
    actions,
  );
}
