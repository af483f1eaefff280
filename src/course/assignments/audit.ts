import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import { timeOf } from '../../platform/http/wire';
import { taskDefinition } from '../../play/registry';
import { type PreparedAssignment, SETTINGS } from './schema';
import type { ExtensionRecord } from './store';

interface Change<Thing> {
  readonly before?: Thing;
  readonly after?: Thing;
}

export function auditAssignment(
  actor: Member,
  verb: string,
  id: string,
  { before, after }: Change<PreparedAssignment>,
): Statement {
  return auditEntry(actor, {
    action: `assignment.${verb}`,
    subject: `assignments/${id}`,
    before: before && assignmentFacts(before),
    after: after && assignmentFacts(after),
  });
}

export function auditExtension(
  actor: Member,
  id: string,
  studentId: string,
  { before, after }: Change<ExtensionRecord>,
): Statement {
  return auditEntry(actor, {
    action: after ? 'extension.set' : 'extension.delete',
    subject: `assignments/${id}/extensions/${studentId}`,
    personId: studentId,
    before: before && extensionFacts(before),
    after: after && extensionFacts(after),
  });
}

/** A task's boards can be large, so the entry holds only their description. */
function assignmentFacts(assignment: PreparedAssignment): object {
  return {
    ...Object.fromEntries(Object.entries(assignment).filter(([name]) => name in SETTINGS)),
    tasks: assignment.tasks.map((task) => {
      const definition = taskDefinition(task);
      return { ...definition.present(task, false), board: definition.describe(task).board };
    }),
  };
}

function extensionFacts({ closesAt, extraAttempts, extraSeconds, reason }: ExtensionRecord): object {
  return { closesAt: closesAt === null ? null : timeOf(closesAt), extraAttempts, extraSeconds, reason };
}
