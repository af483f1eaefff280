/** Who may use solvers and the hints that come from a search, besides staff. */
export enum SolverAccess {
  /** Everyone, except while an assignment that they would give away, and that has a closing time, is open. */
  Auto = 'auto',
  Open = 'open',
  Closed = 'closed',
  /** Hints that need no search are closed too. It is for a grader's private server. */
  AllClosed = 'all-closed',
}

/** The choices that an operator makes about what the service allows. */
export interface Policy {
  readonly gamesPerToken: number;
  readonly gamesInAll: number;
  /** For one student at one assignment. */
  readonly practiceAttempts: number;
  readonly solver: SolverAccess;
  /** Whether an attempt counts even when it is asked for as practice. */
  readonly everyAttemptCounts: boolean;
}

export const DEFAULT_POLICY: Policy = {
  gamesPerToken: 100_000,
  gamesInAll: 5_000_000,
  practiceAttempts: 1_000,
  solver: SolverAccess.Auto,
  everyAttemptCounts: false,
};
