import { RosterField } from './corrections';
import type { StudentFacts } from './entry';

/** One detail of a known student that a roster changes. */
export interface DetailChange {
  /** It is `name`, `email`, `studentNumber`, `login`, `sections` or `canvasId`. */
  field: RosterField;
  /** As it is stored before the import, or empty if there is none. Semicolons part sections. */
  before: string;
  /** As the import leaves it. */
  after: string;
}

const DETAILS: readonly [RosterField, (student: StudentFacts) => string | null | undefined][] = [
  [RosterField.Name, ({ name }) => name],
  [RosterField.Email, ({ email }) => email],
  [RosterField.StudentNumber, ({ studentNumber }) => studentNumber],
  [RosterField.Login, ({ login }) => login],
  [RosterField.Sections, ({ sections }) => sections.toSorted().join('; ')],
  [RosterField.CanvasId, ({ canvas }) => canvas?.id],
];

/** It is empty for a new student. */
export function changedDetails({
  known,
  person,
}: {
  known: StudentFacts | null;
  person: StudentFacts;
}): DetailChange[] {
  if (!known) return [];
  return DETAILS.map(([field, read]) => ({
    field,
    before: read(known) ?? '',
    after: read(person) ?? '',
  })).filter(({ before, after }) => before !== after);
}
