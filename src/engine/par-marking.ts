import { marksLine, plural } from './feedback';
import { Status } from './position';
import { roundMarks } from './report';
import type { GameResult, Task, WithPar } from './task-definition';

/** A task with one game to win, in which a share of the marks depends on the moves against par. */
export interface ParTask extends Task {
  readonly efficiency: number;
}

export interface ParResult {
  readonly games: number;
  readonly wins: number;
  /** min(1, par ÷ turn). */
  readonly economy: number;
}

export function parResult([{ status, turn, par }]: readonly WithPar<GameResult>[]): ParResult {
  const economy = par === null ? 1 : Math.min(1, par / Math.max(1, turn));
  return { games: 1, wins: Number(status === Status.Won), economy };
}

export function parScore({ points, efficiency }: ParTask, { wins, economy }: ParResult): number {
  return wins * points * (1 - efficiency + efficiency * economy);
}

/** The feedback on a game that was won. */
export function solvedLines(task: ParTask, { turn, par }: WithPar<GameResult>, score: number): string[] {
  const { points, efficiency } = task;
  const isCut = par !== null && turn > par && efficiency > 0;
  const against = par === null ? '' : `; par is ${par}${turn > par ? `, which is ${turn - par} fewer` : ''}`;
  const working = isCut ? `${points} × (1 − ${efficiency} + ${efficiency} × ${par} ÷ ${turn}) = ` : '';
  return [`Solved in ${plural(turn, 'move')}${against}.`, marksLine(task, working, score)];
}

/** The end of a task's summary. `par` is null where each attempt has its own. */
export function efficiencySummary({ efficiency }: ParTask, par: number | null): string {
  if (efficiency === 0) return 'The number of moves does not matter.';
  const share = `${roundMarks(100 * efficiency)}% of the marks depend on the number of moves`;
  return `${share}: full marks need ${par === null ? 'the fewest possible' : `${par} or fewer`}.`;
}
