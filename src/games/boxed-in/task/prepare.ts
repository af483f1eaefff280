import { SolveStatus } from '../../../engine/hint';
import { Status } from '../../../engine/position';
import type { Preparation, PrepareContext } from '../../../engine/task-definition';
import { OPERATOR } from '../../../platform/caller';
import { ErrorCode, invalid, invalidFields, Refusal } from '../../../platform/errors';
import { BOXED_IN_JOBS, Collections } from '../levels/service';
import { formOf } from '../rules/room-source';
import { Optimize, type Solution } from '../solver/solution';
import type { FixedTask, GeneratedTask, SolveTask, SourceTask, WrittenSolveTask } from './fields';

/** How much time goes on what no mark depends on. */
const THOROUGH = { parMs: 2_000, solutionMs: 3_000, trialLevels: 3 };
const QUICK = { parMs: 500, solutionMs: 500, trialLevels: 1 };
const NEEDED_PAR_MS = 15_000;

export function prepareSolveTask(
  task: WrittenSolveTask,
  context: PrepareContext,
): Promise<Preparation<SolveTask>> {
  return 'source' in task ? prepareRoom(task, context) : tryGenerator(task, context);
}

async function tryGenerator(
  task: GeneratedTask,
  { isThorough, tryDeal }: PrepareContext,
): Promise<Preparation<GeneratedTask>> {
  try {
    for (let trial = 0; trial < (isThorough ? THOROUGH : QUICK).trialLevels; trial++) await tryDeal(task);
    return { task };
  } catch (error) {
    if (!(error instanceof Refusal) || error.errors.length === 0) throw error;
    throw invalidFields(error.errors.map(({ field, message }) => ({ field: `generate.${field}`, message })));
  }
}

async function prepareRoom(
  { source, par, ...marking }: SourceTask,
  context: PrepareContext,
): Promise<Preparation<FixedTask>> {
  const field = formOf(source);
  const start = await new Collections(context).resolveRoom(OPERATOR, source).catch((error: unknown) => {
    throw error instanceof Refusal && error.code === ErrorCode.NotFound
      ? invalid(field, error.message)
      : error;
  });
  if (start.status === Status.Won) throw invalid(field, 'is already won: every target holds a box');

  const room = start.room();
  // Not in the search pool, which students can fill.
  const search = (optimize: Optimize, timeLimitMs: number): Promise<Solution> =>
    context.workers.deals.run(BOXED_IN_JOBS, 'solveRoom', { room, optimize, timeLimitMs });
  const { parMs, solutionMs } = context.isThorough ? THOROUGH : QUICK;
  const needsPar = marking.efficiency > 0 && par === undefined;
  const best = await search(Optimize.Moves, needsPar ? NEEDED_PAR_MS : parMs);
  const any = best.status === SolveStatus.GaveUp ? await search(Optimize.Any, solutionMs) : best;
  if (any.status === SolveStatus.Unsolvable) {
    throw invalid(field, 'is unsolvable: no moves cover every target');
  }
  const fewest = best.optimal ? best.moves : null;
  if (needsPar && fewest === null) {
    const known = any.moves === null ? '' : ` (it knows a solution of ${any.moves} moves)`;
    throw invalid(
      'efficiency',
      `needs a par, and the solver could not prove one in time${known}; give par yourself`,
    );
  }

  const task = { ...marking, room, par: par ?? fewest };
  return { task, warnings: warningsOn(task, any, fewest) };
}

function warningsOn({ par, efficiency }: FixedTask, any: Solution, fewest: number | null): string[] {
  if (any.status !== SolveStatus.Solved) {
    return ['the solver found no solution in time. Check that the room has one.'];
  }
  if (efficiency > 0 && par !== null && fewest !== null && par < fewest) {
    return [`par is ${par}, but the shortest solution has ${fewest} moves, so nobody can earn full marks.`];
  }
  return [];
}
