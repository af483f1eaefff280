import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import type { RosterChange } from './roster/plan';
import type { Person } from './store';

export function auditPerson(
  actor: Member,
  before: Person | null,
  after: Person,
  importId?: string,
): Statement {
  return auditEntry(actor, {
    importId,
    action: `person.${verbOf(before, after)}`,
    subject: `people/${after.id}`,
    personId: after.id,
    before: before ? factsOf(before) : undefined,
    after: factsOf(after),
  });
}

/** The entry for a whole import. Each student whom it adds or changes has one too. */
export function auditImport(actor: Member, changes: readonly RosterChange[], importId?: string): Statement {
  const updated = changes.filter(({ known }) => known).length;
  const after = { added: changes.length - updated, updated };
  return auditEntry(actor, { action: 'roster.import', subject: 'students', after, importId });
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

export function auditToken(
  actor: Member,
  verb: 'replace' | 'revoke',
  { id, hasToken }: Person,
  importId?: string,
): Statement {
  return auditEntry(actor, {
    importId,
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
