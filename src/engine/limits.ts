import { invalid } from '../platform/errors';

/** The limits that clients may rely on. Raising one is safe; lowering one breaks programs. */
export const LIMITS = {
  side: 256,
  keysPerRequest: 100_000,
  targetStepsPerRequest: 1_000_000,
  keysPerGame: 1_000_000,
  requestsPerGame: 1_000_000,
} as const;

/** Refuses a board, given in `field`, that is empty or too large. */
export function requireBoardSize(field: string, rows: number, cols: number): void {
  if (rows === 0 || cols === 0) throw invalid(field, 'is empty');
  if (rows > LIMITS.side || cols > LIMITS.side) {
    throw invalid(field, `is ${rows} × ${cols}; a board has at most ${LIMITS.side} rows and columns`);
  }
}
