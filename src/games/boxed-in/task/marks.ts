import type { PlayedGame } from '../../../engine/game-definition';
import type { Point } from '../../../engine/grid';
import { type ParResult, parResult, parScore } from '../../../engine/par-marking';
import type { GameResult, WithPar } from '../../../engine/task-definition';
import type { BoxedIn } from '../rules/position';
import { firstStuckTurn } from '../solver/stuck';
import type { SolveMarking } from './fields';

export interface RoomResult extends GameResult {
  readonly targetsLeft: number;
  /** The targets that had no box at the start. Attempts scored before `partial` existed lack it. */
  readonly uncovered?: number;
  /** The first turn from which the room could not be won. */
  readonly stuck?: { readonly turn: number; readonly boxes: readonly Point[] };
}

export interface SolveResult extends ParResult {
  /** The sum, over the rooms not solved, of the share of their uncovered targets that were covered. */
  readonly coveredShare?: number;
}

const MAX_STUCK_BOXES = 8;

export function judgeRoom({ start, position, line }: PlayedGame<BoxedIn>, common: GameResult): RoomResult {
  const { targetsLeft } = position;
  const stuck = targetsLeft > 0 && line !== '' ? firstStuckTurn(start.room(), line) : null;
  return {
    ...common,
    targetsLeft,
    uncovered: start.targetsLeft,
    stuck: stuck ? { turn: stuck.turn, boxes: stuck.boxes.slice(0, MAX_STUCK_BOXES) } : undefined,
  };
}

/** How many more targets hold a box than at the start, so that moving a box between two earns nothing. */
export function countCovered({ uncovered = 0, targetsLeft }: RoomResult): number {
  return Math.max(0, uncovered - targetsLeft);
}

export function solveResult(games: readonly WithPar<RoomResult>[]): SolveResult {
  const shares = games.map((game) =>
    game.targetsLeft > 0 && game.uncovered ? countCovered(game) / game.uncovered : 0,
  );
  return { ...parResult(games), coveredShare: shares.reduce((sum, share) => sum + share, 0) };
}

export function solveScore(task: SolveMarking, result: SolveResult): number {
  const { games, coveredShare = 0 } = result;
  return parScore(task, result) + (task.points * task.partial * coveredShare) / games;
}
