import { ApiError, post } from '../api/client.js';
import { bullets, card, muted, notice, page } from '../ui/components.js';
import { copyable, filePicker, ResultArea } from '../ui/controls.js';
import { div, h, link } from '../ui/dom.js';
import type { PageContext } from '../ui/navigation.js';
import { assignmentHash, COURSE, getMe, termsOf } from './common.js';
import { tasksTable } from './tasks.js';

const EXAMPLE = `id: lab1
title: Boxes and chases
attempts: 3
tasks:
  - id: first
    type: solve
    points: 10
    level: starter/1
  - id: hunt
    type: chase
    points: 20
    games: 10`;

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
  );
}

export async function uploadPage({ signal }: PageContext): Promise<HTMLElement> {
  if ((await getMe(signal)).role !== 'staff') throw new ApiError('Only staff may do this.', 403);
  const resultArea = new ResultArea();
  const advice = muted(
    'YAML or JSON. Its rooms are solved and its games tried first, which can take a moment.',
  );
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
      card('An example', copyable(EXAMPLE, 'the example')),
    ),
  );
}
