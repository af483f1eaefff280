import { taskDefinition } from '../../games';
import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import { timeOf } from '../../platform/http/wire';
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

/** The boards are left out, as they can be large. */
function assignmentFacts(assignment: PreparedAssignment): object {
  return {
    ...Object.fromEntries(Object.entries(assignment).filter(([name]) => name in SETTINGS)),
    tasks: assignment.tasks.map((task) => ({
      id: task.id,
      type: task.type,
      points: task.points,
      void: task.void,
      ...Object.fromEntries(
        Object.entries(task).filter(([name]) => taskDefinition(task).editable.includes(name)),
      ),
    })),
  };
}

function extensionFacts({ closesAt, extraAttempts, extraSeconds }: ExtensionRecord): object {
  return { closesAt: closesAt === null ? null : timeOf(closesAt), extraAttempts, extraSeconds };
}
