import { type AuditedChange, auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import type { Person } from './store';

export function auditPerson(
  actor: Member,
  action: AuditedChange['action'],
  before: Person | undefined,
  after: Person,
): Statement {
  return auditEntry(actor, {
    action,
    subject: `people/${after.id}`,
    personId: after.id,
    before: before && factsOf(before),
    after: factsOf(after),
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

function factsOf({ id, role, name, email, studentNumber, login, sections, withdrawn }: Person): object {
  return { id, role, name, email, studentNumber, login, sections, withdrawn };
}
