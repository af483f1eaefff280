import { patch, put, remove } from '../api/client.js';
import type { Assignment, Schemas } from '../api/types.js';
import { bullets, card, muted, notice, page } from '../ui/components.js';
import { button, confirmButton, type ResultArea } from '../ui/controls.js';
import { type Child, div, h, link } from '../ui/dom.js';
import { changedFields } from '../ui/inputs.js';
import { navigateWith, type PageContext } from '../ui/navigation.js';
import { describeChanges } from './changes.js';
import { assignmentHash, COURSE, getAssignment, requireStaff } from './common.js';
import { effectPreview, effectSummary, explainClash } from './effect.js';
import { assignmentForm, fileOf } from './form/index.js';
import { type Draft, draftInput } from './form/settings.js';
import { type TaskForm, TaskForms } from './form/task-forms.js';
import { replaceStep, uploadSummary } from './upload.js';

type Change = Schemas['AssignmentChange'];

/** A room that was copied from a stored level goes by that level, so that a replacement knows if it is hidden. */
function draftOf(assignment: Assignment): Draft {
  const tasks = assignment.tasks.map(({ fromLevel, ...task }) =>
    fromLevel === undefined ? task : { ...task, level: fromLevel, xsb: undefined },
  );
  return { ...assignment, tasks };
}

/** The edit as a change of settings and marking, or undefined if the tasks themselves differ. */
function changeOf(before: Draft, after: Draft, { changeable }: TaskForms): Change | undefined {
  const idsOf = ({ tasks }: Draft): string => tasks.map(({ id, type }) => `${id} ${type}`).join();
  if (idsOf(before) !== idsOf(after)) return undefined;
  const tasks = after.tasks.map((task, index) => ({
    ...changedFields(before.tasks[index], task),
    id: task.id,
  }));
  const isMarkingOnly = tasks
    .flatMap((task) => Object.entries<unknown>(task))
    .every(([name, value]) => changeable.includes(name) && value !== undefined);
  return isMarkingOnly ? { ...changedFields(before, after), tasks } : undefined;
}

async function previewChange(
  { id, version }: Assignment,
  body: Change,
  resultArea: ResultArea,
): Promise<Child> {
  const options = { path: { id }, body, ifVersion: version };
  const save = async (): Promise<null> => {
    const { effect } = await patch('/v1/assignments/{id}', options);
    return navigateWith(notice('good', 'Saved. ', effect && effectSummary(effect)), assignmentHash(id));
  };
  const { effect } = await patch('/v1/assignments/{id}', { ...options, query: { dryRun: true } });
  return (
    effect &&
    effectPreview(
      { ...effect, warnings: resultArea.reword(effect.warnings) },
      button('primary', () => void resultArea.run(() => save().catch(explainClash)), 'Save the change'),
    )
  );
}

async function previewReplacement(
  { id, version }: Assignment,
  body: ArrayBuffer,
  resultArea: ResultArea,
): Promise<HTMLElement> {
  const upload = await put('/v1/assignments/{id}', {
    path: { id },
    query: { dryRun: true },
    body,
    ifVersion: version,
  });
  return div('card', ...uploadSummary(upload), ...replaceStep(body, upload, resultArea));
}

function removalCard({ id, title, version, progress }: Assignment): HTMLElement {
  if (!progress?.canReplace) {
    return card(
      'Replace or delete',
      muted('Students have made counted attempts, so it stays. You can close it, or void its tasks.'),
    );
  }
  const destroy = async (): Promise<null> => {
    await remove('/v1/assignments/{id}', { path: { id }, ifVersion: version });
    return navigateWith(notice('good', `Deleted: ${title}`), '#/course');
  };
  return card(
    'Replace or delete',
    muted(
      'Both are possible until a student starts a counted attempt. To replace it with a file, give the file the id ',
      h('code', {}, id),
      '.',
    ),
    div('row', link('#/course/upload', 'button', 'Upload a replacement')),
    confirmButton(
      'Delete the assignment',
      `Delete "${title}", with its practice attempts, extensions and overrides?`,
      () => destroy().catch(explainClash),
    ),
  );
}

export async function editPage(
  { params: [id], signal }: PageContext,
  builtIn: readonly TaskForm[],
): Promise<HTMLElement> {
  const [, assignment, forms] = await Promise.all([
    requireStaff(signal),
    getAssignment(id, signal),
    TaskForms.fetch(builtIn, signal),
  ]);
  const stage = assignment.progress?.canReplace ? 'published' : 'attempted';
  const input = draftInput(draftOf(assignment), forms, stage);
  const before = input.read();
  const preview = async (after: Draft, resultArea: ResultArea): Promise<HTMLElement> => {
    if (Object.keys(changedFields(before, after)).length === 0) {
      return notice('plain', 'You have changed nothing.');
    }
    const change = changeOf(before, after, forms);
    if (!change) return previewReplacement(assignment, fileOf(after, forms.spec), resultArea);
    const lines = describeChanges(before, after);
    return div('card', notice('plain', bullets(lines)), await previewChange(assignment, change, resultArea));
  };
  return page(
    {
      title: 'Edit the assignment',
      breadcrumbs: [COURSE, [assignment.title, assignmentHash(id)]],
      note: 'You see what a change will do to the grades before it is made.',
    },
    assignmentForm(input, forms.spec, 'Preview the change', (after, resultArea) =>
      preview(after, resultArea).catch(explainClash),
    ),
    removalCard(assignment),
  );
}
