import { auditEntry } from '../../platform/audit';
import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import { taskDefinition } from '../../play/registry';
import type { Change } from '../grades/effect';
import { type PreparedAssignment, SETTINGS } from './schema';

export function auditAssignment(
  actor: Member,
  verb: string,
  id: string,
  { before, after }: Partial<Change<PreparedAssignment>>,
): Statement {
  return auditEntry(actor, {
    action: `assignment.${verb}`,
    subject: `assignments/${id}`,
    before: before && assignmentFacts(before),
    after: after && assignmentFacts(after),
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
