import type { ExtensionRecord } from '../attempts/records';
import type { PreparedAssignment } from './prepared';

/** Whether attempts can start. Students see nothing of an `upcoming` assignment. */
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
