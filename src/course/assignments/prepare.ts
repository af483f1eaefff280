import type { GameContext } from '../../engine/game-definition';
import type { Baseline, Preparation, PrepareContext, Task } from '../../engine/task-definition';
import { taskDefinition } from '../../games';
import { ErrorCode, Refusal } from '../../platform/errors';
import { ATTEMPT_JOBS } from '../attempts/deal-pool';
import type { PreparedAssignment, WrittenAssignment } from './schema';
import { inTask } from './task';
import { hintsClosedBy } from './terms';

export interface AssignmentPreparation {
  readonly assignment: PreparedAssignment;
  readonly warnings: string[];
  /** By task, for those that have one. */
  readonly baselines: ReadonlyMap<string, Baseline>;
}

/** Tries every task of an assignment when it is uploaded, so that no fault waits for deadline night. */
export async function prepareAssignment(
  written: WrittenAssignment,
  { db, workers }: GameContext,
  { isThorough }: Pick<PrepareContext, 'isThorough'>,
): Promise<AssignmentPreparation> {
  const context: PrepareContext = {
    db,
    workers,
    isThorough,
    tryDeal: (task) => workers.deals.run(ATTEMPT_JOBS, 'deal', task),
  };
  const prepared: Preparation<Task>[] = [];
  for (const [index, task] of written.tasks.entries()) {
    try {
      prepared.push(await taskDefinition(task).prepare(task, context));
    } catch (error) {
      throw error instanceof Refusal && error.code === ErrorCode.InvalidInput
        ? inTask(task, index, error)
        : error;
    }
  }

  const assignment = { ...written, tasks: prepared.map(({ task }) => task) };
  const onTasks = prepared.flatMap(({ task, warnings = [] }) =>
    warnings.map((text) => `Task "${task.id}": ${text}`),
  );
  return {
    assignment,
    warnings: [...onTasks, ...dateWarnings(assignment)],
    baselines: new Map(prepared.flatMap(({ task, baseline }) => (baseline ? [[task.id, baseline]] : []))),
  };
}

function dateWarnings(assignment: PreparedAssignment): string[] {
  const { closesAt } = assignment;
  if (closesAt === undefined && hintsClosedBy(assignment).length > 0) {
    return ['There is no closesAt, so the solver and hints stay open to students during this assignment.'];
  }
  if (closesAt !== undefined && Date.parse(closesAt) <= Date.now()) {
    return [`closesAt, ${closesAt}, has passed, so no student can start an attempt.`];
  }
  return [];
}
