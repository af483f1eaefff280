import { ApiError, post } from '../api/client.js';
import type { Assignment } from '../api/types.js';
import { bullets, card, muted, notice, page } from '../ui/components.js';
import { copyable, filePicker, ResultArea } from '../ui/controls.js';
import { div, h, link } from '../ui/dom.js';
import type { PageContext } from '../ui/navigation.js';
import { assignmentHash, COURSE, getMe, tasksTable, termsOf } from './common.js';

function baselineOf({ id, baseline }: Assignment['tasks'][number]): HTMLElement | false {
  if (!baseline) return false;
  const marks = ({ score, low, high }: typeof baseline.starter): string => `${score} (${low} to ${high})`;
  return muted(
    `On "${id}", a path-finder scores ${marks(baseline)}, and the unedited starter ${marks(baseline.starter)}. ` +
      `Each range holds 9 attempts in 10, judging by ${baseline.games} trial games.`,
  );
}

async function upload(body: ArrayBuffer): Promise<HTMLElement> {
  const assignment = await post('/v1/assignments', { body });
  const { id, title, warnings } = assignment;
  const open = link(assignmentHash(id), 'button primary', 'Open the gradebook');
  return div(
    'stack',
    notice('good', div('row spread', h('strong', {}, `Uploaded: ${title}`), open)),
    warnings.length > 0 && notice('warn', h('strong', {}, 'Worth a look'), bullets(warnings)),
    muted(termsOf(assignment)),
    tasksTable(assignment),
    ...assignment.tasks.map(baselineOf),
  );
}

export async function uploadPage({ signal }: PageContext, example: string): Promise<HTMLElement> {
  if ((await getMe(signal)).role !== 'staff') throw new ApiError('Only staff may do this.', 403);
  const resultArea = new ResultArea();
  const advice = muted('YAML or JSON. Its games are tried first, which can take a moment.');
  return page(
    { title: 'Upload an assignment', breadcrumbs: [COURSE] },
    div(
      'split',
      card(
        'Your file',
        advice,
        filePicker('Choose an assignment file', resultArea, upload),
        resultArea.element,
      ),
      card('An example', copyable(example, 'the example')),
    ),
  );
}
