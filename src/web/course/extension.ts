import { put, remove } from '../api/client.js';
import type { Assignment, Person, Schemas } from '../api/types.js';
import { card, muted, notice } from '../ui/components.js';
import { confirmButton, form, submit } from '../ui/controls.js';
import { div } from '../ui/dom.js';
import { count, formatDuration, formatTime } from '../ui/format.js';
import { durationInput, inputGrid, numberInput, TIME_ZONE_NOTE, timeInput } from '../ui/inputs.js';
import { navigateWith } from '../ui/navigation.js';

type Extension = Schemas['StudentExtension'];

export function describeExtension({ closesAt, extraAttempts, extraSeconds }: Extension): string {
  const parts = [
    closesAt && `closes ${formatTime(closesAt)}`,
    extraAttempts > 0 && count(extraAttempts, 'more attempt'),
    extraSeconds > 0 && `${formatDuration(extraSeconds)} more for each attempt`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing extra';
}

export function extensionCard({ id, late }: Assignment, student: Person, extension?: Extension): HTMLElement {
  const path = { id, studentId: student.id };
  const closesAt = timeInput('Closes for this student', extension?.closesAt ?? null);
  const attempts = numberInput('More attempts', extension?.extraAttempts ?? 0, { step: '1' });
  const seconds = durationInput('More time for each attempt', extension?.extraSeconds ?? 0);
  const save = async (): Promise<HTMLElement | null> => {
    const body = {
      closesAt: closesAt.read() ?? undefined,
      extraAttempts: attempts.read(),
      extraSeconds: seconds.read(),
    };
    if (!body.closesAt && !body.extraAttempts && !body.extraSeconds) {
      return notice('bad', 'Give a later closing time, more attempts or more time.');
    }
    const saved = await put('/v1/assignments/{id}/extensions/{studentId}', { path, body });
    return navigateWith(notice('good', `${student.name} has an extension: ${describeExtension(saved)}.`));
  };
  const withdraw = async (): Promise<null> => {
    await remove('/v1/assignments/{id}/extensions/{studentId}', { path });
    return navigateWith(notice('good', `${student.name} is back on the usual terms.`));
  };
  const consequence = late
    ? 'Their attempts stay, but any begun after the usual deadline become late.'
    : 'Their attempts stay.';
  return card(
    'Extension',
    muted(extension ? `Now: ${describeExtension(extension)}. ` : 'They have none. ', TIME_ZONE_NOTE),
    form(save, inputGrid(closesAt, attempts, seconds), div('row', submit('Save the extension'))),
    extension &&
      confirmButton(
        'Withdraw the extension',
        `Withdraw the extension of ${student.name}? ${consequence}`,
        withdraw,
      ),
  );
}
