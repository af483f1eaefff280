import { patch } from '../../api/client.js';
import type { Person, Schemas } from '../../api/types.js';
import { card, muted, notice } from '../../ui/components.js';
import { form, submit } from '../../ui/controls.js';
import { div } from '../../ui/dom.js';
import { changedFields, checkbox, type Input, inputGrid, inputGroup, textInput } from '../../ui/inputs.js';
import { navigateWith } from '../../ui/navigation.js';

/** A box to tick for each section that the students have, and a field for one more. */
export function sectionsInput(
  { role, sections }: Pick<Person, 'role' | 'sections'>,
  students: readonly Person[],
): Input<string[]> {
  const known = students
    .flatMap((student) => student.sections)
    .sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const boxes = [...new Set([...sections, ...known])].map((name) => ({
    name,
    box: checkbox(name, sections.includes(name)),
  }));
  const other = textInput('Another section', '');
  return {
    element: inputGroup(
      'Sections',
      role === 'tutor' && muted('A tutor with none has every student.'),
      div('row', ...boxes.map(({ box }) => box.element)),
      inputGrid(other),
    ),
    read: () =>
      [...boxes.flatMap(({ name, box }) => (box.read() ? [name] : [])), other.read()].filter(Boolean),
  };
}

export function detailsCard(person: Person, students: readonly Person[]): HTMLElement {
  const name = textInput('Name', person.name, { required: true });
  const email = textInput('Email', person.email);
  const number = textInput('Student number', person.studentNumber);
  const sections = sectionsInput(person, students);
  const read = (): Schemas['PersonChange'] => ({
    name: name.read(),
    email: email.read() || null,
    studentNumber: number.read() || null,
    sections: sections.read(),
  });
  const before = read();
  const save = async (): Promise<null> => {
    const saved = await patch('/v1/people/{id}', {
      path: { id: person.id },
      body: changedFields(before, read()),
    });
    return navigateWith(notice('good', `The details of ${saved.name} are saved.`));
  };
  return card(
    'Details',
    form(
      save,
      inputGrid(name, email, person.role === 'student' && number),
      person.role !== 'staff' && sections.element,
      div('row', submit('Save the details')),
    ),
  );
}
