import { patch, remove } from '../api/client.js';
import type { Assignment, Schemas } from '../api/types.js';
import { bullets, card, muted, notice, offer, page, warningList } from '../ui/components.js';
import { button, confirmButton, previewForm, type ResultArea, submit } from '../ui/controls.js';
import { div, h, link } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { changedFields } from '../ui/inputs.js';
import { navigateWith, type PageContext } from '../ui/navigation.js';
import { describeChanges } from './changes.js';
import { assignmentHash, COURSE, getAssignment, requireStaff } from './common.js';
import { type Settings, settingsInput } from './settings-form.js';

const NO_EFFECT = { gradesMoved: 0, attemptsEnded: 0, warnings: [] };

function changeOf(before: Settings, after: Settings): Schemas['AssignmentChange'] {
  const tasks = after.tasks.map((task, index) => ({
    ...changedFields(before.tasks[index], task),
    id: task.id,
  }));
  return { ...changedFields(before, after), tasks };
}

async function preview(
  id: string,
  before: Settings,
  after: Settings,
  resultArea: ResultArea,
): Promise<HTMLElement> {
  const body = changeOf(before, after);
  if (Object.keys(changedFields(before, after)).length === 0) {
    return notice('plain', 'You have changed nothing.');
  }
  const save = async (): Promise<null> => {
    const { effect = NO_EFFECT } = await patch('/v1/assignments/{id}', { path: { id }, body });
    return navigateWith(
      notice('good', `Saved. ${count(effect.gradesMoved, 'grade')} moved.`),
      assignmentHash(id),
    );
  };
  const { effect = NO_EFFECT } = await patch('/v1/assignments/{id}', {
    path: { id },
    query: { dryRun: true },
    body,
  });
  const { gradesMoved, attemptsEnded, warnings } = effect;
  const ended = attemptsEnded > 0 ? `, and end ${count(attemptsEnded, 'open attempt')} at once` : '';
  return div(
    'stack',
    notice('plain', bullets(describeChanges(before, after))),
    warningList(warnings),
    offer(
      gradesMoved + attemptsEnded > 0 ? 'warn' : 'info',
      h('strong', {}, `This will move ${count(gradesMoved, 'grade')}${ended}. Nothing has changed yet.`),
      button('primary', () => void resultArea.run(save), 'Save the change'),
    ),
  );
}

function removalCard({ id, title, progress }: Assignment): HTMLElement {
  if (!progress?.canReplace) {
    return card(
      'Replace or delete',
      muted('Students have made counted attempts, so it stays. You can close it, or void its tasks.'),
    );
  }
  const destroy = async (): Promise<null> => {
    await remove('/v1/assignments/{id}', { path: { id } });
    return navigateWith(notice('good', `Deleted: ${title}`), '#/course');
  };
  return card(
    'Replace or delete',
    muted(
      'Both are possible until a student starts a counted attempt. To replace it, upload a file with the id ',
      h('code', {}, id),
      '.',
    ),
    div('row', link('#/course/upload', 'button', 'Upload a replacement')),
    confirmButton(
      'Delete the assignment',
      `Delete "${title}", with its practice attempts, extensions and overrides?`,
      destroy,
    ),
  );
}

export async function editPage({ params: [id], signal }: PageContext): Promise<HTMLElement> {
  const [, assignment] = await Promise.all([requireStaff(signal), getAssignment(id, signal)]);
  const settings = settingsInput(assignment);
  const before = settings.read();
  return page(
    {
      title: 'Edit the assignment',
      breadcrumbs: [COURSE, [assignment.title, assignmentHash(id)]],
      note: 'You see how many grades a change will move before it is made.',
    },
    previewForm(
      async (resultArea) => preview(id, before, settings.read(), resultArea),
      settings.element,
      div('row', submit('Preview the change')),
    ),
    removalCard(assignment),
  );
}
