import type { GameKind } from '../../engine/position';
import { taskDefinition } from '../../games';
import type { PreparedAssignment } from './schema';
import type { ExtensionRecord } from './store';

/** Whether attempts can start. A student sees an `upcoming` assignment only if they have attempted it. */
export enum AssignmentStatus {
  Upcoming = 'upcoming',
  Open = 'open',
  Closed = 'closed',
}

/** An assignment's dates and limits as they apply to one person. */
export interface Terms {
  readonly status: AssignmentStatus;
  readonly closesAt: number | null;
  readonly attempts: number;
  readonly timeLimitSeconds: number;
}

export function termsOf(assignment: PreparedAssignment, extension?: ExtensionRecord): Terms {
  const now = Date.now();
  // An extension never shortens anything, even if the deadline has since moved past it.
  const closesAt =
    assignment.closesAt === undefined
      ? null
      : Math.max(Date.parse(assignment.closesAt), extension?.closesAt ?? 0);
  const isUpcoming = assignment.opensAt !== undefined && now < Date.parse(assignment.opensAt);
  const opened = closesAt !== null && closesAt <= now ? AssignmentStatus.Closed : AssignmentStatus.Open;
  return {
    status: isUpcoming ? AssignmentStatus.Upcoming : opened,
    closesAt,
    attempts: assignment.attempts + (extension?.extraAttempts ?? 0),
    timeLimitSeconds: assignment.timeLimitSeconds + (extension?.extraSeconds ?? 0),
  };
}

/** The games whose hints are closed while an assignment is open, as they would give one of its tasks away. */
export function hintsClosedBy({ tasks, closesAt }: PreparedAssignment): GameKind[] {
  return tasks.flatMap((task) => {
    const definition = taskDefinition(task);
    const closes = !task.void && (closesAt !== undefined || definition.closesHintsForGood);
    return closes ? (definition.closesHints(task) ?? []) : [];
  });
}
