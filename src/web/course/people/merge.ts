import { post } from '../../api/client.js';
import type { Person, Schemas } from '../../api/types.js';
import { card, folded, muted } from '../../ui/components.js';
import { button, ResultArea } from '../../ui/controls.js';
import { table } from '../../ui/table.js';
import { studentHash } from '../common.js';
import { previewStep } from '../effect.js';
import { nameWithDetails, personColumn, STATE_COLUMN } from './names.js';

function previewMerge(from: Person, into: Person, resultArea: ResultArea): Promise<HTMLElement> {
  const send = async (dryRun: boolean): Promise<{ effect: Schemas['ChangeEffect'] }> => {
    const { effect, warnings } = await post('/v1/people/{id}/merge', {
      path: { id: from.id },
      query: { dryRun },
      body: { into: into.id },
      ifVersion: from.version,
    });
    return { effect: { ...effect, warnings: [...warnings, ...effect.warnings] } };
  };
  return previewStep(
    {
      preview: () => send(true),
      save: () => send(false),
      intent: `This merges ${nameWithDetails(from)} into ${nameWithDetails(into)}. Only the second one's token will work. It cannot be undone.`,
      done: `Merged. ${into.name} now has the work of both.`,
      buttonText: 'Merge them',
      nextHash: studentHash(into.id),
    },
    resultArea,
    { namesAssignments: true },
  );
}

export function mergeCard(student: Person, students: readonly Person[]): HTMLElement | false {
  const isNamesake = ({ name }: Person): number => Number(name === student.name);
  const others = students.filter(({ id }) => id !== student.id).sort((a, b) => isNamesake(b) - isNamesake(a));
  if (others.length === 0) return false;
  const resultArea = new ResultArea();
  const choose = (into: Person): void => {
    // The list may be long, and would push the preview out of sight.
    list.open = false;
    void resultArea.run(() => previewMerge(student, into, resultArea));
    resultArea.element.focus();
  };
  const list = folded(
    'Choose the student who stays',
    table<Person>('Other students', others, [
      personColumn(),
      STATE_COLUMN,
      { name: 'Action', value: () => null, show: (into) => button('', () => choose(into), 'Merge into') },
    ]),
  );
  return card(
    'Merge',
    muted('If one person is here twice, hand this work to the other entry. This one and its token then go.'),
    list,
    resultArea.element,
  );
}
