import { fetchJson, put, remove } from '../api/client.js';
import { request } from '../api/request.js';
import type { Assignment, Person, Schemas } from '../api/types.js';
import { card, muted, notice } from '../ui/components.js';
import { previewForm, type ResultArea, submit } from '../ui/controls.js';
import { div } from '../ui/dom.js';
import { named } from '../ui/field-names.js';
import { count, formatDuration, formatTime } from '../ui/format.js';
import { durationInput, inputGrid, numberInput, textInput, TIME_ZONE_NOTE, timeInput } from '../ui/inputs.js';
import { previewButton, previewStep } from './effect.js';

const ROUTE = '/v1/assignments/{id}/extensions/{studentId}';

type Extension = Schemas['StudentExtension'];
type Gains = Pick<Extension, 'closesAt' | 'extraAttempts' | 'extraSeconds'>;

export function givesAnything({ closesAt, extraAttempts, extraSeconds }: Gains): boolean {
  return closesAt !== null || extraAttempts > 0 || extraSeconds > 0;
}

export function describeExtension({ closesAt, extraAttempts, extraSeconds }: Gains): string {
  const parts = [
    closesAt && `closes ${formatTime(closesAt)}`,
    extraAttempts > 0 && count(extraAttempts, 'more attempt'),
    extraSeconds > 0 && `${formatDuration(extraSeconds)} more for each attempt`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing extra';
}

export function extensionCard({ id }: Assignment, student: Person, extension?: Extension): HTMLElement {
  // Version 0 stands for none, so a colleague's first extension is a clash too.
  const target = { path: { id, studentId: student.id }, ifVersion: extension?.version ?? 0 };
  const closesAt = named('closesAt', timeInput('Closes for this student', extension?.closesAt ?? null));
  const attempts = named(
    'extraAttempts',
    numberInput('More attempts', extension?.extraAttempts ?? 0, { step: '1' }),
  );
  const seconds = named(
    'extraSeconds',
    durationInput('More time for each attempt', extension?.extraSeconds ?? 0),
  );
  const reason = named(
    'reason',
    textInput('Optional reason, which the student can read', extension?.reason ?? ''),
  );
  const fields = inputGrid(closesAt, attempts, seconds);
  const preview = async (resultArea: ResultArea): Promise<HTMLElement> => {
    const terms = {
      closesAt: closesAt.read(),
      extraAttempts: attempts.read() ?? 0,
      extraSeconds: seconds.read(),
    };
    if (!givesAnything(terms)) return notice('bad', 'Give a later closing time, more attempts or more time.');
    const body = { ...terms, closesAt: terms.closesAt ?? undefined, reason: reason.read() };
    return previewStep(
      {
        preview: () => put(ROUTE, { ...target, query: { dryRun: true }, body }),
        save: () => put(ROUTE, { ...target, body }),
        intent: `${student.name} will have this extension: ${describeExtension(terms)}.`,
        done: `${student.name} has an extension: ${describeExtension(terms)}.`,
        buttonText: 'Save the extension',
      },
      resultArea,
      { form: fields },
    );
  };
  return card(
    'Extension',
    muted(extension ? `Now: ${describeExtension(extension)}. ` : 'They have none. ', TIME_ZONE_NOTE),
    previewForm(preview, fields, reason.element, div('row', submit('Preview the extension'))),
    extension &&
      previewButton('Withdraw the extension', {
        preview: () => fetchJson(request('delete', ROUTE, { ...target, query: { dryRun: true } })),
        save: () => remove(ROUTE, target),
        intent: `${student.name} will be back on the usual terms, and their attempts will stay.`,
        done: `${student.name} is back on the usual terms.`,
        buttonText: 'Withdraw it',
      }),
  );
}
