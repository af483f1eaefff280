import { CHASER_DEFAULTS } from '../../../games/chaser/rules/deal';
import { counted, localTime, printFields, printTable } from '../../../platform/cli/format';
import { print } from '../../../platform/cli/terminal';
import type { ExtensionRecord } from '../../attempts/records';
import type { ChaseTask } from '../assignment';
import { TaskType } from '../document';
import { maxScoreOf, type PreparedAssignment, type PreparedTask } from '../prepared';
import { termsOf } from '../terms';

export function showAssignment(assignment: PreparedAssignment): void {
  const { id, title, opensAt, closesAt, attempts, keep, timeLimitSeconds, tasks } = assignment;
  printFields([
    ['Assignment', title === id ? id : `${id}: ${title}`],
    ['Status', termsOf(assignment).status],
    ['Opens', opensAt === undefined ? 'at once' : localTime(opensAt)],
    ['Closes', closesAt === undefined ? 'never' : localTime(closesAt)],
    ['Attempts', `${attempts}, of ${counted(timeLimitSeconds, 'second')} each; the ${keep} counts`],
    ['Practice', assignment.practice ? 'on' : 'off'],
    ['Leaderboard', assignment.leaderboard ? 'on' : 'off'],
    ['Out of', String(maxScoreOf(assignment))],
  ]);
  print('');
  printTable(
    ['task', 'type', 'points', 'marking', 'board'],
    tasks.map((task) => [task.id, task.type, task.points, markingOf(task), boardOf(task)]),
  );
}

function markingOf(task: PreparedTask): string {
  if (task.void) return 'void';
  if (task.type === TaskType.Chase) return `${counted(task.games, 'game')}, partial ${task.partial}`;
  const par =
    'room' in task ? (task.par ?? 'unknown') : `${task.generate.minMoves} to ${task.generate.maxMoves}`;
  return `par ${par}, efficiency ${task.efficiency}`;
}

function boardOf(task: PreparedTask): string {
  if (task.type === TaskType.Chase) return fieldOf(task);
  if ('room' in task) return `${task.room.rows} × ${task.room.cols}, fixed`;
  const { rows, cols, boxes } = task.generate;
  return `${rows} × ${cols}, generated, ${boxes} ${boxes === 1 ? 'box' : 'boxes'}`;
}

function fieldOf({ settings }: ChaseTask): string {
  const { board, rows, cols, obstacles, targets, energy } = { ...CHASER_DEFAULTS, ...settings };
  const field = board
    ? `${board.length} × ${board[0].length}, fixed`
    : `${rows} × ${cols}, ${counted(obstacles, 'obstacle')}, ${counted(targets, 'target')}`;
  return `${field}, energy ${energy}`;
}

export function describeExtension({ closesAt, extraAttempts, extraSeconds }: ExtensionRecord): string {
  const gains = [
    closesAt !== null && `until ${localTime(closesAt)}`,
    extraAttempts > 0 && counted(extraAttempts, 'extra attempt'),
    extraSeconds > 0 && `${counted(extraSeconds, 'extra second')} an attempt`,
  ];
  return gains.filter(Boolean).join(', ') || 'the usual terms';
}
