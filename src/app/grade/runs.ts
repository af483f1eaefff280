import type { PreparedAssignment } from '../../course/assignments/schema';
import { resultsOf } from '../../course/attempts/marks';
import type { AttemptRecord } from '../../course/attempts/records';
import type { Task } from '../../engine/task-definition';
import { taskDefinition } from '../../play/registry';
import type { FinishedRun, ServerSetup } from './private-server';

/** What one run of the client gets to play. */
export interface PlannedRun extends ServerSetup {
  /** Set if the run is for one game alone. */
  readonly cpuSeconds?: number;
}

/** One run for all the tasks without `secondsPerGame`, and then one for each game of the others. */
export function planRuns({ assignment, games }: ServerSetup): PlannedRun[] {
  const withTasks = (tasks: readonly Task[]): PreparedAssignment => ({
    ...assignment,
    tasks: tasks.map(withoutOtherDeals),
  });
  const together = assignment.tasks.filter(({ secondsPerGame }) => secondsPerGame === undefined);
  const shared = {
    assignment: withTasks(together),
    games: games.filter(({ task }) => together.some(({ id }) => id === task)),
  };
  const single = assignment.tasks.flatMap((task) => {
    if (together.includes(task)) return [];
    const own = games.filter((game) => game.task === task.id);
    const share = withTasks([{ ...task, points: task.points / own.length }]);
    return own.map((game) => ({ assignment: share, games: [game], cpuSeconds: task.secondsPerGame }));
  });
  return together.length > 0 ? [shared, ...single] : single;
}

/** A run's server holds no room but those that it has been dealt. */
function withoutOtherDeals(task: Task): Task {
  return task.dealSet ? { ...task, dealSet: { id: task.dealSet.id, deals: [] } } : task;
}

/** The attempts of all the runs as one, which is scored as if a single run had played every game. */
export function joinAttempts(
  { tasks }: PreparedAssignment,
  attempts: readonly FinishedRun['attempt'][],
): AttemptRecord {
  const played = attempts.flatMap(({ games, outcome }) =>
    games.map((game, index) => ({ game, ending: outcome.endings[index] })),
  );
  const inOrder = tasks.flatMap(({ id }) => played.filter(({ game }) => game.task === id));
  const games = inOrder.map(({ game }) => game);
  const endings = inOrder.map(({ ending }) => ending);
  const results = tasks.map((task) => taskDefinition(task).result(resultsOf(task, games, endings)));
  const { deadline, endedAt } = attempts[attempts.length - 1];
  return { ...attempts[0], deadline, endedAt, games, outcome: { results, endings } };
}
