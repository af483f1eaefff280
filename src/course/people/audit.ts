import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import type { Enrolment } from './roster/plan';
import type { Person } from './store';

export function auditPerson(actor: Member, before: Person | null, after: Person): Statement {
  return auditEntry(actor, {
    action: `person.${verbOf(before, after)}`,
    subject: `people/${after.id}`,
    personId: after.id,
    before: before ? factsOf(before) : undefined,
    after: factsOf(after),
  });
}

/** One entry for the import, and one for each student whom it adds or changes. */
export function auditImport(actor: Member, changed: readonly Enrolment[]): Statement[] {
  const updated = changed.filter(({ known }) => known).length;
  const after = { added: changed.length - updated, updated };
  return [
    auditEntry(actor, { action: 'roster.import', subject: 'students', after }),
    ...changed.map(({ known, person }) => auditPerson(actor, known, person)),
  ];
}

export function auditMerge(actor: Member, from: Person, merged: Person): Statement {
  const [before, after] = [factsOf(from), factsOf(merged)];
  return auditEntry(actor, {
    action: 'person.merge',
    subject: `people/${from.id}`,
    personId: from.id,
    before,
    after,
  });
}

export function auditToken(actor: Member, verb: 'replace' | 'revoke', { id, hasToken }: Person): Statement {
  return auditEntry(actor, {
    action: `token.${verb}`,
    subject: `people/${id}`,
    personId: id,
    before: { hasToken },
    after: { hasToken: verb === 'replace' },
  });
}

function verbOf(before: Person | null, after: Person): string {
  if (!before) return 'add';
  if (before.withdrawn === after.withdrawn) return 'change';
  return after.withdrawn ? 'withdraw' : 'reinstate';
}

function factsOf({ id, role, name, email, studentNumber, login, sections, withdrawn }: Person): object {
  return { id, role, name, email, studentNumber, login, sections, withdrawn };
}
