// People in tables: told from their namesakes, found by anything that they are known by, and sorted by either name.

import type { Person } from '../../api/types.js';
import { badge } from '../../ui/components.js';
import { link, span } from '../../ui/dom.js';
import { joinParts } from '../../ui/format.js';
import type { Column } from '../../ui/table.js';

type Facts = Pick<Person, 'name' | 'email' | 'studentNumber' | 'login' | 'sections'>;

const SUFFIX = /,? (?:[JS]r\.?|II|III|IV)$/;

export function detailsOf({ studentNumber, email, login }: Facts): string {
  return joinParts(studentNumber, email, login !== email && login);
}

export function nameWithDetails(person: Facts): string {
  const details = detailsOf(person);
  return details ? `${person.name} (${details})` : person.name;
}

/** Names are stored whole, so the last word stands for the family name. */
function familyNameFirst({ name }: Facts): string {
  return `${name.replace(SUFFIX, '').split(' ').at(-1) ?? ''} ${name}`;
}

export function personCell(person: Facts, href?: string): HTMLElement {
  return span('', href ? link(href, '', person.name) : person.name, span('detail', detailsOf(person)));
}

export function personColumn<Row extends Facts>(hrefOf?: (person: Row) => string): Column<Row> {
  return {
    name: 'First name',
    value: ({ name }) => name,
    otherOrder: { name: 'Last name', value: familyNameFirst },
    keywords: detailsOf,
    show: (person) => personCell(person, hrefOf?.(person)),
  };
}

/** No column, in a course without sections. */
export function sectionsColumn(people: readonly Facts[]): Column<Facts>[] {
  if (people.every(({ sections }) => sections.length === 0)) return [];
  return [
    { name: 'Sections', value: ({ sections }) => sections.join(', '), groups: ({ sections }) => sections },
  ];
}

function stateOf({ withdrawn, hasToken, tokenUsed }: Person): string {
  if (withdrawn) return 'Withdrawn';
  if (!hasToken) return 'Token revoked';
  return tokenUsed ? 'Active' : 'Token unused';
}

export function stateBadge(person: Person): HTMLElement {
  const tone = person.tokenUsed ? 'good' : 'plain';
  return badge(stateOf(person), person.withdrawn || !person.hasToken ? 'bad' : tone);
}

export const STATE_COLUMN: Column<Person> = { name: 'State', value: stateOf, show: stateBadge };
