import { patch } from '../../api/client.js';
import type { Person, Schemas } from '../../api/types.js';
import { card, notice } from '../../ui/components.js';
import { form, submit } from '../../ui/controls.js';
import { div } from '../../ui/dom.js';
import { named } from '../../ui/field-names.js';
import { changedFields, checkbox, type Input, inputGrid, inputGroup, textInput } from '../../ui/inputs.js';
import { navigateWith } from '../../ui/navigation.js';
import { explainClash } from '../effect.js';

const EVERYONE = 'Every student in the course';

/** A box to tick for each section that the students have, and a field for one more. */
export function sectionsInput(
  { role, sections }: Pick<Person, 'role' | 'sections'>,
  students: readonly Person[],
  hasEveryone = role === 'tutor' && sections.length === 0,
): Input<string[]> {
  const known = students
    .flatMap((student) => student.sections)
    .sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const boxes = [...new Set([...sections, ...known])].map((name) => ({
    name,
    box: checkbox(name, sections.includes(name)),
  }));
  const other = textInput('Another section', '');
  const choices = div('stack', div('row', ...boxes.map(({ box }) => box.element)), inputGrid(other));
  // To the API a tutor with no sections has every student, which must never follow from unticking a box.
  const everyone = checkbox(EVERYONE, hasEveryone);
  choices.hidden = hasEveryone;
  everyone.element.onchange = () => (choices.hidden = everyone.read());
  const read = (): string[] => {
    if (everyone.read()) return [];
    const chosen = [...boxes.flatMap(({ name, box }) => (box.read() ? [name] : [])), other.read()].filter(
      Boolean,
    );
    if (role === 'tutor' && chosen.length === 0) {
      throw new Error(`Sections: choose at least one, or tick “${EVERYONE}”.`);
    }
    return chosen;
  };
  return named('sections', {
    element: inputGroup('Sections', role === 'tutor' && everyone.element, choices),
    read,
  });
}

export function detailsCard(person: Person, students: readonly Person[]): HTMLElement {
  const name = named('name', textInput('Name', person.name, { required: true }));
  const email = named('email', textInput('Email', person.email));
  const number = named('studentNumber', textInput('Student number', person.studentNumber));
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
      ifVersion: person.version,
    });
    return navigateWith(notice('good', `The details of ${saved.name} are saved.`));
  };
  return card(
    'Details',
    form(
      () => save().catch(explainClash),
      inputGrid(name, email, person.role === 'student' && number),
      person.role !== 'staff' && sections.element,
      div('row', submit('Save the details')),
    ),
  );
}
