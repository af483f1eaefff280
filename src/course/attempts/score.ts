import { Status } from '../../engine/position';
import { roundMarks } from '../../engine/report';
import type { ChaseTask } from '../assignments/assignment';
import { TaskType } from '../assignments/document';
import type { PreparedTask } from '../assignments/prepared';
import type { GameResult } from './game-result';

/** All that a task's score depends on, whatever its points, `efficiency` and `partial` are or become. */
export interface TaskResult {
  readonly games: number;
  readonly wins: number;
  /** `solve`: min(1, par ÷ turn). */
  readonly economy: number;
  /** `chase`: the sum, over the games not won, of the share of targets arrested. */
  readonly arrestedShare: number;
}

export function resultOf(endings: readonly GameResult[], par: number | null): TaskResult {
  const unwon = endings.filter(({ status }) => status !== Status.Won);
  const shares = unwon.map(({ targets, targetsLeft }) => (targets ? 1 - targetsLeft / targets : 0));
  return {
    games: endings.length,
    wins: endings.length - unwon.length,
    economy: par === null ? 1 : Math.min(1, par / Math.max(1, endings[0].turn)),
    arrestedShare: shares.reduce((sum, share) => sum + share, 0),
  };
}

export function scoreOf(task: PreparedTask, result: TaskResult): number {
  if (task.void) return 0;
  if (task.type === TaskType.Chase) return chaseScore(task, result);
  return roundMarks(result.wins * task.points * (1 - task.efficiency + task.efficiency * result.economy));
}

function chaseScore({ points, partial }: ChaseTask, { games, wins, arrestedShare }: TaskResult): number {
  return roundMarks((points * (wins + partial * arrestedShare)) / games);
}
