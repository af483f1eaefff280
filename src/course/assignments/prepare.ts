import type { GameContext } from '../../engine/game-definition';
import type { Baseline, Preparation, PrepareContext, Task } from '../../engine/task-definition';
import { taskDefinition } from '../../games';
import { ErrorCode, Refusal } from '../../platform/errors';
import { ATTEMPT_JOBS } from '../attempts/deal-pool';
import { ASSIGNMENT_LIMITS, type PreparedAssignment, type WrittenAssignment } from './schema';
import { countGames, inTask } from './task';
import { termsOf } from './terms';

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
  const context: Omit<PrepareContext, 'maxGames'> = {
    db,
    workers,
    isThorough,
    tryDeal: (task) => workers.deals.run(ATTEMPT_JOBS, 'deal', { task }),
  };
  const { gamesPerAttempt, gamesPerGraderAttempt } = ASSIGNMENT_LIMITS;
  const prepared: Preparation<Task>[] = [];
  for (const [index, task] of written.tasks.entries()) {
    const others = [...prepared.map((each) => each.task), ...written.tasks.slice(index + 1)];
    const maxGames = (isThorough ? gamesPerAttempt : gamesPerGraderAttempt) - countGames(others);
    try {
      prepared.push(await taskDefinition(task).prepare(task, { ...context, maxGames }));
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
    warnings: [...onTasks, ...practiceWarnings(assignment), ...dateWarnings(assignment)],
    baselines: new Map(prepared.flatMap(({ task, baseline }) => (baseline ? [[task.id, baseline]] : []))),
  };
}

export function practiceWarnings({ practice, tasks }: PreparedAssignment): string[] {
  return tasks.flatMap((task) => {
    const revealed = practice && !task.void && taskDefinition(task).practiceReveals?.(task);
    return revealed ? [`A practice attempt at the task "${task.id}" shows ${revealed}`] : [];
  });
}

function needsClosesAt(task: Task): boolean {
  const definition = taskDefinition(task);
  return !task.void && !definition.closesHintsForGood && definition.closesHints(task) !== undefined;
}

function dateWarnings(assignment: PreparedAssignment): string[] {
  const { closesAt } = assignment;
  if (closesAt === undefined && assignment.tasks.some(needsClosesAt)) {
    return ['There is no closesAt, so the solver and hints stay open to students during this assignment.'];
  }
  if (closesAt !== undefined && Date.parse(closesAt) <= Date.now()) {
    const effect = termsOf(assignment).lateness
      ? 'every attempt will be late'
      : 'no student can start an attempt';
    return [`closesAt has passed, so ${effect}. Check its date and year.`];
  }
  return [];
}
