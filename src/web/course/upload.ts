import { post, put } from '../api/client.js';
import type { Assignment, Schemas } from '../api/types.js';
import { card, muted, notice, offer, page, warningList } from '../ui/components.js';
import { button, copyable, filePicker, ResultArea } from '../ui/controls.js';
import { type Child, div, h, link } from '../ui/dom.js';
import { navigateWith, type PageContext } from '../ui/navigation.js';
import { assignmentHash, COURSE, editHash, requireStaff } from './common.js';
import { descriptionCard } from './description.js';
import { effectPreview, explainClash } from './effect.js';
import { assignmentBadge, tasksTable, termsOf } from './terms.js';

type Upload = Schemas['UploadedAssignment'];

function baselineOf({ id, baseline }: Assignment['tasks'][number]): HTMLElement | false {
  if (!baseline) return false;
  const { idle, starter, luck, games } = baseline;
  const marks = ({ score, low, high, mean }: typeof starter): string =>
    `${score} (${low} to ${high})${mean === undefined ? '' : ` with a mean of ${mean}`}`;
  const scores = idle
    ? `random play scores ${marks(baseline)}, and doing nothing ${marks(idle)}`
    : `a path-finder scores ${marks(baseline)}, and the unedited starter ${marks(starter)}`;
  return muted(
    `On "${id}", ${scores}. Each range holds 9 attempts in 10, judging by ${games} trial games.` +
      (luck === undefined ? '' : ` Luck is worth about ${luck} of the marks.`),
  );
}

/** The assignment as students will see it, with what the server found when it tried the tasks. */
export function uploadSummary(upload: Upload): Child[] {
  return [
    div('card-head', h('h3', {}, upload.title), assignmentBadge(upload)),
    muted(termsOf(upload)),
    descriptionCard(upload),
    tasksTable(upload),
    ...upload.tasks.map(baselineOf),
  ];
}

function publishStep(body: ArrayBuffer, { warnings }: Upload, resultArea: ResultArea): Child[] {
  const publish = async (): Promise<null> => {
    const { id, title } = await post('/v1/assignments', { body });
    return navigateWith(notice('good', `Published: ${title}`), assignmentHash(id));
  };
  return [
    warningList(resultArea.reword(warnings)),
    offer(
      'info',
      'This is a preview. Nothing is stored yet.',
      button('primary', () => void resultArea.run(publish), 'Publish'),
    ),
  ];
}

/** The last step of a replacement. It is refused if a colleague changes the assignment after its dry run. */
export function replaceStep(
  body: ArrayBuffer,
  { id, version, effect, warnings }: Upload,
  resultArea: ResultArea,
): Child[] {
  const replace = async (): Promise<null> => {
    const { title } = await put('/v1/assignments/{id}', { path: { id }, body, ifVersion: version });
    return navigateWith(notice('good', `Replaced: ${title}`), assignmentHash(id));
  };
  const confirm = button(
    'primary',
    () => void resultArea.run(() => replace().catch(explainClash)),
    'Replace it',
  );
  return [
    notice(
      'warn',
      `This replaces the assignment "${id}". Its practice attempts are deleted, and its extensions and overrides stay.`,
    ),
    effect && effectPreview({ ...effect, warnings: resultArea.reword(warnings) }, confirm),
  ];
}

function takenStep(_body: ArrayBuffer, { id }: Upload): Child[] {
  const words = `There is already an assignment "${id}". Students have attempted it, so it cannot be replaced. Edit it, or give this one another id.`;
  return [offer('bad', words, link(editHash(id), 'button', 'Edit it'))];
}

/** Has the server try a file, and offers to publish it or to put it in place of the assignment with its id. */
export async function previewUpload(body: ArrayBuffer, resultArea: ResultArea): Promise<HTMLElement> {
  const upload = await post('/v1/assignments', { query: { dryRun: true }, body });
  const whenTaken = upload.progress?.canReplace ? replaceStep : takenStep;
  const step = upload.exists ? whenTaken : publishStep;
  return div('stack', ...uploadSummary(upload), ...step(body, upload, resultArea));
}

export async function uploadPage({ signal }: PageContext, example: string): Promise<HTMLElement> {
  await requireStaff(signal);
  const resultArea = new ResultArea();
  const advice = muted(
    'YAML or JSON. Its games are tried first, which can take a moment. You see a preview before students see anything.',
  );
  return page(
    { title: 'Upload an assignment', breadcrumbs: [COURSE] },
    div(
      'split',
      card(
        'Your file',
        advice,
        filePicker('Choose an assignment file', resultArea, (body) => previewUpload(body, resultArea)),
        resultArea.element,
      ),
      card(
        'An example',
        copyable(example, 'the example'),
        muted('You can also ', link('#/course/new', '', 'build one in a form'), '.'),
      ),
    ),
  );
}
