import { type AuditedChange, auditEntries, auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import { mapSlices } from '../../platform/slices';
import type { RosterChange } from './roster/plan';
import type { Person } from './store';

export function auditPerson(actor: Member, before: Person | null, after: Person): Statement {
  return auditEntry(actor, personChange(before, after));
}

/** An entry for the whole import, and one for each student whom it adds or changes. */
export async function auditImport(actor: Member, changes: readonly RosterChange[]): Promise<Statement[]> {
  const updated = changes.filter(({ known }) => known).length;
  const after = { added: changes.length - updated, updated };
  const students = await mapSlices(changes, (slice) =>
    auditEntries(
      actor,
      slice.map(({ known, person }) => personChange(known, person)),
    ),
  );
  return [auditEntry(actor, { action: 'roster.import', subject: 'students', after }), ...students.flat()];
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

export function auditTokens(
  actor: Member,
  verb: 'replace' | 'revoke',
  holders: readonly Person[],
): Statement[] {
  return auditEntries(
    actor,
    holders.map(({ id, hasToken }) => ({
      action: `token.${verb}`,
      subject: `people/${id}`,
      personId: id,
      before: { hasToken },
      after: { hasToken: verb === 'replace' },
    })),
  );
}

function personChange(before: Person | null, after: Person): AuditedChange {
  return {
    action: `person.${verbOf(before, after)}`,
    subject: `people/${after.id}`,
    personId: after.id,
    before: before ? factsOf(before) : undefined,
    after: factsOf(after),
  };
}

function verbOf(before: Person | null, after: Person): string {
  if (!before) return 'add';
  if (before.withdrawn === after.withdrawn) return 'change';
  return after.withdrawn ? 'withdraw' : 'reinstate';
}

function factsOf({ id, role, name, email, studentNumber, login, sections, withdrawn }: Person): object {
  return { id, role, name, email, studentNumber, login, sections, withdrawn };
}
