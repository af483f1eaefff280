import { roundMarks } from '../../engine/report';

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
