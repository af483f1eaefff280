import { marksLine, percent, plural } from './feedback';
import { Status } from './position';
import type { GameResult, Task, WithPar } from './task-definition';

/** A task with games to win, in which a share of the marks depends on the moves against par. */
export interface ParTask extends Task {
  readonly efficiency: number;
}

export interface ParResult {
  readonly games: number;
  readonly wins: number;
  /** The mean of min(1, par ÷ turn) over the wins. */
  readonly economy: number;
}

export function parResult(games: readonly WithPar<GameResult>[]): ParResult {
  const economies = games
    .filter(({ status }) => status === Status.Won)
    .map(({ turn, par }) => (par === null ? 1 : Math.min(1, par / Math.max(1, turn))));
  const wins = economies.length;
  return {
    games: games.length,
    wins,
    economy: economies.reduce((sum, each) => sum + each, 0) / Math.max(1, wins),
  };
}

export function parScore({ points, efficiency }: ParTask, { games, wins, economy }: ParResult): number {
  return (wins * points * (1 - efficiency + efficiency * economy)) / games;
}

/** The feedback on a task's only game, which was won. */
export function solvedLines(task: ParTask, game: WithPar<GameResult>, score: number): string[] {
  const share = efficiencyWorking(task, game);
  return [solvedLine(game), marksLine(task, share ? `${task.points} × (${share}) = ` : '', score)];
}

export function solvedLine({ turn, par }: WithPar<GameResult>): string {
  const against = par === null ? '' : `; par is ${par}${turn > par ? `, which is ${turn - par} fewer` : ''}`;
  return `Solved in ${plural(turn, 'move')}${against}.`;
}

/** The share of its marks that a win earns, as a sum. Undefined if it earns them all. */
export function efficiencyWorking(
  { efficiency }: ParTask,
  { turn, par }: WithPar<GameResult>,
): string | undefined {
  const isCut = par !== null && turn > par && efficiency > 0;
  return isCut ? `1 − ${efficiency} + ${efficiency} × ${par} ÷ ${turn}` : undefined;
}

/** The end of a task's summary. `par` is null where each game has its own. */
export function efficiencySummary({ efficiency }: ParTask, par: number | null): string {
  if (efficiency === 0) return 'The number of moves does not matter.';
  const share = `${percent(efficiency)} of the marks depend on the number of moves`;
  return `${share}: full marks need ${par === null ? 'the fewest possible' : `${par} or fewer`}.`;
}
