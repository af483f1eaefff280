import { invalid } from '../../../platform/errors';
import { excerpt } from '../../../platform/text/excerpt';
import type { Candidate, TableKind } from '../../../platform/text/table';
import { type Heading, headingOf, ID_HEADINGS, NAME_HEADINGS } from './headings';

export const ROSTER: TableKind = { name: 'roster', findHeader };

function findHeader(candidates: Iterable<Candidate>, firstLine: string): Candidate {
  let nearMiss: string | undefined;
  for (const candidate of candidates) {
    const { line, cells } = candidate;
    const headings = cells.map(headingOf);
    const has = (wanted: readonly Heading[]): boolean => wanted.some((one) => headings.includes(one));
    if (has(NAME_HEADINGS) && has(ID_HEADINGS)) return candidate;
    if (has(NAME_HEADINGS)) nearMiss ??= `the header on line ${line} has no Email or Student number column`;
    if (has(ID_HEADINGS)) nearMiss ??= `the header on line ${line} has no Name column`;
  }
  const noHeader = `has no header (it starts ${excerpt(firstLine)})`;
  throw invalid('roster', `${nearMiss ?? noHeader}; head the columns Name, and Email or Student number`);
}
