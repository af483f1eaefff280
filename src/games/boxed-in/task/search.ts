import { SolveStatus } from '../../../engine/hint';
import type { PrepareContext } from '../../../engine/task-definition';
import { ErrorCode, invalid, Refusal } from '../../../platform/errors';
import { BOXED_IN_JOBS } from '../levels/service';
import type { Room } from '../rules/room';
import { Optimize, type Solution } from '../solver/solution';
import type { SolveMarking } from './fields';

/** The time for the shortest solution, and then for any. */
interface SearchTimes {
  readonly parMs: number;
  readonly solutionMs: number;
  /** Ends the first search at the same point on every machine. */
  readonly parWork?: number;
}

/** How much time goes on what no mark depends on. */
const THOROUGH = { parMs: 2_000, solutionMs: 3_000 };
const NEEDED_PAR_MS = 15_000;
/** A client is told the par, so work decides whether a grader finds one. This much takes about half a second. */
const QUICK = { parMs: NEEDED_PAR_MS, solutionMs: 500, parWork: 12_000_000 };

export function searchTimes(
  { isThorough }: PrepareContext,
  needsPar: boolean,
  mostMs = Infinity,
): SearchTimes {
  const { parMs, solutionMs } = isThorough ? THOROUGH : QUICK;
  return {
    parMs: Math.min(needsPar ? NEEDED_PAR_MS : parMs, mostMs),
    solutionMs: Math.min(solutionMs, mostMs),
    parWork: isThorough || needsPar ? undefined : QUICK.parWork,
  };
}

/** The best that is known of a room, and the fewest moves that win it if those were proved. */
export async function searchRoom(
  room: Room,
  { parMs, solutionMs, parWork }: SearchTimes,
  { workers }: PrepareContext,
): Promise<{ any: Solution; fewest: number | null }> {
  // Not in the search pool, which students can fill.
  const search = (optimize: Optimize, timeLimitMs: number, workLimit?: number): Promise<Solution> =>
    workers.deals.run(BOXED_IN_JOBS, 'solveRoom', { room, optimize, timeLimitMs, workLimit });
  const best = await search(Optimize.Moves, parMs, parWork);
  const any = best.status === SolveStatus.GaveUp ? await search(Optimize.Any, solutionMs) : best;
  return { any, fewest: best.optimal ? best.moves : null };
}

export function requireEnoughKeys({ maxKeys }: SolveMarking, fewest: number | null, room: string): void {
  if (maxKeys === undefined || fewest === null || fewest <= maxKeys) return;
  throw invalid('maxKeys', `is too few: the shortest solution of ${room} has ${fewest} moves`);
}

/** Blames a missing collection or level on the field that named it. */
export function asFaultIn(field: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof Refusal && error.code === ErrorCode.NotFound
      ? invalid(field, error.message)
      : error;
  };
}
