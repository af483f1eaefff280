import { type ParResult, parResult, parScore } from '../../../engine/par-marking';
import { Status } from '../../../engine/position';
import type { GameResult, WithPar } from '../../../engine/task-definition';
import type { Seat } from '../module';
import type { AddedPosition } from '../position';
import type { PlayTask } from './fields';

/** Its status and score speak for the player's seat. */
export interface PlayGameResult extends GameResult {
  readonly score?: number;
  readonly seat?: Seat;
}

export interface PlayResult extends ParResult {
  /** Left out if there were none. */
  readonly draws?: number;
  /** Only in a game that has a score. */
  readonly meanScore?: number;
}

/** A stored position has these in its snapshot, so none of its module's code runs. */
export function judgePlay({ score, setup }: AddedPosition, common: GameResult): PlayGameResult {
  return { ...common, score, seat: setup.seating?.seat };
}

export function playResult(games: readonly WithPar<PlayGameResult>[]): PlayResult {
  const draws = games.filter(({ status }) => status === Status.Draw).length;
  const scores = games.flatMap(({ score }) => score ?? []);
  // Dividing first keeps a sum of huge scores finite.
  const meanScore = scores.reduce((sum, score) => sum + score / games.length, 0);
  return { ...parResult(games), ...(draws > 0 && { draws }), ...(scores.length > 0 && { meanScore }) };
}

/** What `zeroAt` and `fullMarksAt` are compared with. */
export function meanOf(
  { hasScore }: PlayTask,
  { games, wins, draws = 0, meanScore = 0 }: PlayResult,
): number {
  return hasScore ? meanScore : (wins + draws / 2) / games;
}

/** The marks, before they are kept between none and all. */
export function unboundedScore(task: PlayTask, result: PlayResult): number {
  const { points, zeroAt, fullMarksAt } = task;
  const { games, draws = 0 } = result;
  return fullMarksAt === undefined
    ? parScore(task, result) + (points * draws) / 2 / games
    : (points * (meanOf(task, result) - zeroAt)) / (fullMarksAt - zeroAt);
}

export function playScore(task: PlayTask, result: PlayResult): number {
  return Math.max(0, Math.min(task.points, unboundedScore(task, result)));
}
