// What a person can do at an assignment just now, by the rules that the server applies when an attempt starts.

import type { Assignment, Attempt, Person } from '../api/types.js';

export interface NextAttempt {
  readonly mayPractise: boolean;
  readonly maySubmit: boolean;
  /** The counted attempt that a client would resume, even if it is the last. */
  readonly open?: Attempt;
  /** Why no counted attempt can start or, for a tutor, no practice. */
  readonly obstacle?: string;
}

const OUT_OF_TIME: Partial<Record<Assignment['status'], string>> = {
  upcoming: 'This assignment is not open yet, so no attempt can start.',
  closed: 'This assignment has closed, so no attempt can start.',
};

/** Practice ends at the deadline, even where late work is taken. */
export function isPracticeOver({ status, lateNow }: Assignment): boolean {
  return status === 'closed' || lateNow !== undefined;
}

export function nextAttempt(assignment: Assignment, me: Person, own: readonly Attempt[]): NextAttempt {
  if (me.role === 'staff') return { mayPractise: true, maySubmit: false };
  const outOfTime = OUT_OF_TIME[assignment.status];
  const mayPractise = assignment.practice && !outOfTime && !isPracticeOver(assignment);
  if (me.role === 'tutor') {
    const obstacle = outOfTime ?? 'A tutor can only practise, and this assignment allows no practice now.';
    return { mayPractise, maySubmit: false, obstacle: mayPractise ? undefined : obstacle };
  }
  const open = own.find(({ status, practice }) => status === 'open' && !practice);
  if (open) return { mayPractise, maySubmit: true, open };
  const isSpent = assignment.attemptsUsed >= assignment.attempts;
  const obstacle = outOfTime ?? (isSpent ? 'You have used all of your counted attempts.' : undefined);
  return { mayPractise, maySubmit: !obstacle, obstacle };
}
