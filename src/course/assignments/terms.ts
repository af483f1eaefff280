import type { GameKind } from '../../engine/position';
import { roundMarks } from '../../engine/report';
import { taskDefinition } from '../../play/registry';
import type { PreparedAssignment } from './schema';
import type { ExtensionRecord } from './store';

/** A day is always this long, whatever the clocks do. */
const DAY_MS = 24 * 60 * 60 * 1000;

/** Lets counted attempts start after a student's own `closesAt`, for fewer marks. */
export interface LateWork {
  /** When late attempts end, with a zone. It must be after `closesAt`. */
  until: string;
  /** The share of its score, from 0 to 1, that an attempt loses for each 24 hours begun before it started. */
  penaltyPerDay: number;
}

/** How late a counted attempt is. */
export interface Lateness {
  /**
   * The days begun between the student's own `closesAt` and the attempt's start.
   * @isInt
   */
  days: number;
  /** The share of its score that it loses, from 0 to 1. */
  penalty: number;
}

/** Undefined for a counted attempt that starts in time, and for any where there is no late work. */
export function latenessOf(
  late: LateWork | undefined,
  closesAt: number | null,
  startedAt: number,
): Lateness | undefined {
  if (!late || closesAt === null || startedAt < closesAt) return undefined;
  const days = Math.floor((startedAt - closesAt) / DAY_MS) + 1;
  // 3 × 0.1 must read 0.3.
  return { days, penalty: Math.min(1, Number((days * late.penaltyPerDay).toPrecision(12))) };
}

export function afterPenalty(score: number, lateness: Lateness | undefined): number {
  return lateness ? roundMarks(score * (1 - lateness.penalty)) : score;
}

/** Whether counted attempts can start, late ones included. A student sees an `upcoming` assignment only if they have attempted it. */
export enum AssignmentStatus {
  Upcoming = 'upcoming',
  Open = 'open',
  Closed = 'closed',
}

/** An assignment's dates and limits as they apply to one person. */
export interface Terms {
  readonly status: AssignmentStatus;
  readonly closesAt: number | null;
  /** When the last attempt must end: `closesAt`, or the end of late work if that is later. */
  readonly endsAt: number | null;
  /** Set while a counted attempt can start, but only as a late one. */
  readonly lateness?: Lateness;
  readonly attempts: number;
  readonly timeLimitSeconds: number;
}

export function termsOf(
  assignment: PreparedAssignment,
  extension?: ExtensionRecord,
  now = Date.now(),
): Terms {
  const { opensAt, late } = assignment;
  // An extension never shortens anything, even if the deadline has since moved past it.
  const closesAt =
    assignment.closesAt === undefined
      ? null
      : Math.max(Date.parse(assignment.closesAt), extension?.closesAt ?? 0);
  const endsAt = late && closesAt !== null ? Math.max(closesAt, Date.parse(late.until)) : closesAt;
  const isUpcoming = opensAt !== undefined && now < Date.parse(opensAt);
  const isClosed = endsAt !== null && endsAt <= now;
  const opened = isClosed ? AssignmentStatus.Closed : AssignmentStatus.Open;
  return {
    status: isUpcoming ? AssignmentStatus.Upcoming : opened,
    closesAt,
    endsAt,
    lateness: isClosed ? undefined : latenessOf(late, closesAt, now),
    attempts: assignment.attempts + (extension?.extraAttempts ?? 0),
    timeLimitSeconds: assignment.timeLimitSeconds + (extension?.extraSeconds ?? 0),
  };
}

/** When a student's attempt ends. The view `timed_attempts` says the same of stored ones. */
export function deadlineOf(
  terms: Terms,
  { startedAt, practice }: { startedAt: number; practice: boolean },
): number {
  const isLate = !practice && startedAt >= (terms.closesAt ?? Infinity);
  return Math.min(
    startedAt + 1000 * terms.timeLimitSeconds,
    (isLate ? terms.endsAt : terms.closesAt) ?? Infinity,
  );
}

/** Whether every attempt has the same deadline under both. */
export function hasSameDeadlines(one: PreparedAssignment, other: PreparedAssignment): boolean {
  return (
    one.closesAt === other.closesAt &&
    one.late?.until === other.late?.until &&
    one.timeLimitSeconds === other.timeLimitSeconds
  );
}

/** Whether students can still change their grades. */
export interface Finality {
  readonly isFinal: boolean;
  /** When the last student must stop, or null for never. */
  readonly finalAt: number | null;
  /** The students whose own later `closesAt` is still to come. */
  readonly runningExtensions: number;
}

export function finalityOf(assignment: PreparedAssignment, extensions: readonly ExtensionRecord[]): Finality {
  const now = Date.now();
  const { closesAt, endsAt } = termsOf(assignment);
  if (closesAt === null || endsAt === null) return { isFinal: false, finalAt: null, runningExtensions: 0 };
  const extendedTo = extensions.map((each) => each.closesAt ?? 0);
  const finalAt = extendedTo.reduce((latest, time) => Math.max(latest, time), endsAt);
  const runningExtensions = extendedTo.filter((time) => time > Math.max(now, closesAt)).length;
  return { isFinal: finalAt <= now, finalAt, runningExtensions };
}

/** The games whose hints are closed while an assignment is open, as they would give one of its tasks away. */
export function hintsClosedBy({ tasks, closesAt }: PreparedAssignment): GameKind[] {
  return tasks.flatMap((task) => {
    const definition = taskDefinition(task);
    const closes = !task.void && (closesAt !== undefined || definition.closesHintsForGood);
    return closes ? (definition.closesHints(task) ?? []) : [];
  });
}
