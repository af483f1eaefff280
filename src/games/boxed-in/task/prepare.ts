import { SolveStatus } from '../../../engine/hint';
import { Status } from '../../../engine/position';
import type { Preparation, PrepareContext } from '../../../engine/task-definition';
import { OPERATOR } from '../../../platform/caller';
import { invalid, invalidFields, Refusal } from '../../../platform/errors';
import { Collections } from '../levels/service';
import { formOf } from '../rules/room-source';
import type { Solution } from '../solver/solution';
import type { FixedTask, GeneratedTask, SolveTask, SourceTask, WrittenSolveTask } from './fields';
import { prepareLevels } from './levels';
import { asFaultIn, requireEnoughKeys, searchRoom, searchTimes } from './search';

const TRIAL_LEVELS = { thorough: 3, quick: 1 };

export function prepareSolveTask(
  task: WrittenSolveTask,
  context: PrepareContext,
): Promise<Preparation<SolveTask>> {
  if ('levels' in task) return prepareLevels(task, context);
  return 'source' in task ? prepareRoom(task, context) : tryGenerator(task, context);
}

async function tryGenerator(
  task: GeneratedTask,
  { isThorough, tryDeal }: PrepareContext,
): Promise<Preparation<GeneratedTask>> {
  try {
    for (let trial = 0; trial < TRIAL_LEVELS[isThorough ? 'thorough' : 'quick']; trial++) await tryDeal(task);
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
  const collections = new Collections(context);
  const start = await collections.resolveRoom(OPERATOR, source).catch(asFaultIn(field));
  if (start.status === Status.Won) throw invalid(field, 'is already won: every target holds a box');

  const room = start.room();
  const needsPar = marking.efficiency > 0 && par === undefined;
  const { any, fewest } = await searchRoom(room, searchTimes(context, needsPar), context);
  if (any.status === SolveStatus.Unsolvable) {
    throw invalid(field, 'is unsolvable: no moves cover every target');
  }
  requireEnoughKeys(marking, fewest, 'the room');
  if (needsPar && fewest === null) {
    const known = any.moves === null ? '' : ` (it knows a solution of ${any.moves} moves)`;
    throw invalid(
      'efficiency',
      `needs a par, and the solver could not prove one in time${known}; give par yourself`,
    );
  }

  const collection = source.level?.split('/')[0];
  const isHidden = collection !== undefined && !(await collections.get(OPERATOR, collection)).published;
  const task = { ...marking, room, par: par ?? fewest, fromLevel: source.level, isHidden };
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
