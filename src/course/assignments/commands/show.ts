import { taskDefinition } from '../../../games';
import { counted, localTime, printFields, printTable } from '../../../platform/cli/format';
import { print } from '../../../platform/cli/terminal';
import { maxScoreOf } from '../../attempts/marks';
import type { PreparedAssignment } from '../schema';
import type { ExtensionRecord } from '../store';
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
    tasks.map((task) => {
      const { marking, board } = taskDefinition(task).describe(task);
      return [task.id, task.type, task.points, task.void ? 'void' : marking, board];
    }),
  );
}

export function describeExtension({ closesAt, extraAttempts, extraSeconds }: ExtensionRecord): string {
  const gains = [
    closesAt !== null && `until ${localTime(closesAt)}`,
    extraAttempts > 0 && counted(extraAttempts, 'extra attempt'),
    extraSeconds > 0 && `${counted(extraSeconds, 'extra second')} an attempt`,
  ];
  return gains.filter(Boolean).join(', ') || 'the usual terms';
}
