import { post, put } from '../api/client.js';
import type { Assignment, Schemas } from '../api/types.js';
import { card, muted, notice, offer, page, warningList } from '../ui/components.js';
import { button, copyable, filePicker, ResultArea } from '../ui/controls.js';
import { div, h, link } from '../ui/dom.js';
import { navigateWith, type PageContext } from '../ui/navigation.js';
import { assignmentHash, COURSE, editHash, requireStaff } from './common.js';
import { descriptionCard } from './description.js';
import { assignmentBadge, tasksTable, termsOf } from './terms.js';

type Upload = Schemas['UploadedAssignment'];

function baselineOf({ id, baseline }: Assignment['tasks'][number]): HTMLElement | false {
  if (!baseline) return false;
  const marks = ({ score, low, high }: typeof baseline.starter): string => `${score} (${low} to ${high})`;
  return muted(
    `On "${id}", a path-finder scores ${marks(baseline)}, and the unedited starter ${marks(baseline.starter)}. ` +
      `Each range holds 9 attempts in 10, judging by ${baseline.games} trial games.`,
  );
}

async function publish(body: ArrayBuffer, { id, exists }: Upload): Promise<null> {
  const { title } = await (exists
    ? put('/v1/assignments/{id}', { path: { id }, body })
    : post('/v1/assignments', { body }));
  return navigateWith(notice('good', `${exists ? 'Replaced' : 'Published'}: ${title}`), assignmentHash(id));
}

function nextStep({ id, exists, progress }: Upload, onPublish: () => void): HTMLElement {
  if (!exists) {
    return offer(
      'info',
      'This is a preview. Nothing is stored yet.',
      button('primary', onPublish, 'Publish'),
    );
  }
  const taken = `There is already an assignment "${id}".`;
  if (!progress?.canReplace) {
    const advice =
      'Students have attempted it, so it cannot be replaced. Edit it, or give this file another id.';
    return offer('bad', `${taken} ${advice}`, link(editHash(id), 'button', 'Edit it'));
  }
  const effect = 'Replacing it deletes its practice attempts, and keeps its extensions and overrides.';
  return offer('warn', `${taken} ${effect}`, button('primary', onPublish, 'Replace it'));
}

async function preview(body: ArrayBuffer, resultArea: ResultArea): Promise<HTMLElement> {
  const upload = await post('/v1/assignments', { query: { dryRun: true }, body });
  return div(
    'stack',
    div('card-head', h('h3', {}, upload.title), assignmentBadge(upload)),
    muted(termsOf(upload)),
    warningList(upload.warnings),
    descriptionCard(upload),
    tasksTable(upload),
    ...upload.tasks.map(baselineOf),
    nextStep(upload, () => void resultArea.run(() => publish(body, upload))),
  );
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
        filePicker('Choose an assignment file', resultArea, (body) => preview(body, resultArea)),
        resultArea.element,
      ),
      card('An example', copyable(example, 'the example')),
    ),
  );
}
