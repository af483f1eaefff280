// The form with its two ways out: a preview that leads to saving, and a file.

import { post } from '../../api/client.js';
import { propertiesOf, type Spec } from '../../api/spec.js';
import { notice } from '../../ui/components.js';
import { previewForm, type ResultArea, saveFile, submit } from '../../ui/controls.js';
import { type Child, div, h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import type { Input } from '../../ui/inputs.js';
import type { Draft } from './settings.js';

/** Only what an upload takes, in the order of the OpenAPI file. */
function fieldsIn(spec: Spec, schema: string, values: object): object {
  const given = new Map<string, unknown>(Object.entries(values));
  return Object.fromEntries(
    Object.keys(propertiesOf(spec, schema)).map((name) => [name, given.get(name) ?? undefined]),
  );
}

/** The draft as an assignment's file, in JSON. The same bytes are checked, saved and downloaded. */
export function fileOf(draft: Draft, spec: Spec): ArrayBuffer {
  const tasks = draft.tasks.map((task) => fieldsIn(spec, 'TaskDocument', task));
  const document = fieldsIn(spec, 'AssignmentDocument', { ...draft, tasks });
  return new TextEncoder().encode(`${JSON.stringify(document, null, 2)}\n`).buffer;
}

async function download(draft: Draft, spec: Spec): Promise<HTMLElement> {
  const body = fileOf(draft, spec);
  await post('/v1/assignments', { query: { dryRun: true }, body });
  saveFile(`${draft.id}.json`, new Blob([body], { type: 'application/json' }));
  return notice(
    'good',
    `Saved ${draft.id}.json, which you can upload or give to gridref grade. Nothing on the server has changed.`,
  );
}

export function assignmentForm(
  input: Input<Draft>,
  spec: Spec,
  previewText: string,
  preview: (draft: Draft, resultArea: ResultArea) => Promise<Child>,
): HTMLElement {
  const downloadButton = h('button', { className: 'button' }, icon('download'), 'Download as a file');
  return previewForm(
    async (resultArea, submitter) =>
      submitter === downloadButton ? download(input.read(), spec) : preview(input.read(), resultArea),
    input.element,
    div('row', submit(previewText), downloadButton),
  );
}
