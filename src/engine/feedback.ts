import { roundMarks } from './report';
import type { GameResult, Task } from './task-definition';

/** The line that ends a task's working, such as "10 × 0.5 = ", with its marks. */
export function marksLine(task: Task, working: string, score: number): string {
  return task.void
    ? 'This task was voided: it counts for nobody.'
    : `Marks: ${working}${score} of ${task.points}.`;
}

export function boardLines(heading: string, { board }: GameResult): string[] {
  return board === undefined ? [] : ['', `${heading}:`, board];
}

export function percent(share: number): string {
  return `${roundMarks(100 * share)}%`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
