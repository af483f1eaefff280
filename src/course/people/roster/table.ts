import { headingOf, ID_HEADINGS, NAME_HEADINGS } from '../../../platform/class-list/headings';
import { invalid } from '../../../platform/errors';
import { excerpt } from '../../../platform/text/excerpt';
import { type Candidate, readTable, type Table } from '../../../platform/text/table';
import { canBeHeading, type Correction, placesOf, RosterField } from './corrections';

const NAME_FIELDS = [RosterField.Name, RosterField.FirstName, RosterField.LastName];
const ID_FIELDS = [RosterField.Email, RosterField.StudentNumber, RosterField.CanvasId];

export function readRosterTable(text: string, corrections: readonly Correction[]): Table {
  return readTable(text, {
    name: 'roster',
    findHeader: (candidates, firstLine) => findHeader(candidates, firstLine, corrections),
  });
}

/** A line whose own headings will do comes before one that needs the corrections, as that may be a title. */
function findHeader(
  candidates: Iterable<Candidate>,
  firstLine: string,
  corrections: readonly Correction[],
): Candidate {
  let corrected: Candidate | undefined;
  let nearMiss: string | undefined;
  for (const candidate of candidates) {
    const { line, cells } = candidate;
    const headings = cells.map(headingOf);
    const [ownName, ownId] = [NAME_HEADINGS, ID_HEADINGS].map((wanted) =>
      wanted.some((one) => headings.includes(one)),
    );
    if (ownName && ownId) return candidate;
    const given = corrections.filter((each) =>
      placesOf(each, cells).some((place) => canBeHeading(cells[place])),
    );
    const hasName = ownName || given.some(({ field }) => NAME_FIELDS.includes(field));
    const hasId = ownId || given.some(({ field }) => ID_FIELDS.includes(field));
    if (hasName && hasId) corrected ??= candidate;
    if (hasName) nearMiss ??= `the header on line ${line} has no Email or Student number column`;
    if (hasId) nearMiss ??= `the header on line ${line} has no Name column`;
  }
  if (corrected) return corrected;
  const noHeader = `has no header (it starts ${excerpt(firstLine)})`;
  const advice = 'head the columns Name, and Email or Student number, or say which column is which';
  throw invalid('roster', `${nearMiss ?? noHeader}; ${advice}`);
}
