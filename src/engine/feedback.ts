import { roundMarks } from './report';
import type { GameResult, Task } from './task-definition';

const MAX_DECIMALS = 12;

/** The line that ends a task's working, such as "10 × 0.5 = ", with its marks. */
export function marksLine(task: Task, working: string, score: number): string {
  return task.void
    ? 'This task was voided: it counts for nobody.'
    : `Marks: ${working}${score} of ${task.points}.`;
}

export function boardLines(heading: string, { board }: GameResult): string[] {
  return board === undefined ? [] : ['', `${heading}:`, board];
}

/** `value` to two decimals, or to as many more as it takes for a printed sum to add up. */
export function roundedToShow(value: number, addsUp: (rounded: number) => boolean): number {
  const roundings = Array.from({ length: MAX_DECIMALS }, (_, more) => Number(value.toFixed(2 + more)));
  return roundings.find(addsUp) ?? value;
}

export function percent(share: number): string {
  return `${roundMarks(100 * share)}%`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
