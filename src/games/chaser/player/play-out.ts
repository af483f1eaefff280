import type { Direction } from '../../../engine/keys';
import { Outcome, Status } from '../../../engine/position';
import type { Chaser, ChaserState } from '../rules/position';
import type { Field } from '../rules/turn';
import { distancesFromPlayer } from './distance-map';

/** What a student's program sees of a game: nothing of the random stream. */
export type ChaserView = Omit<Field, 'randomSeed'> & Pick<ChaserState, 'player' | 'targets' | 'energy'>;

export type Strategy = (view: ChaserView) => Direction;

export function viewOf({ field, state }: Chaser): ChaserView {
  const { rows, cols, ground, targetMovement } = field;
  const { player, targets, energy } = state;
  return { rows, cols, ground, targetMovement, player, targets, energy };
}

// Work is counted in steps, each about as costly as searching one cell, so results are the same on any machine.
const STEPS_PER_TURN = 1_000;
const STEPS_PER_TARGET = 30;
/** A search stops at the nearest few targets, so it covers about this many targets' share of the board. */
const SHARES_SEARCHED = 8;
const CELLS_COPIED_PER_STEP = 16;

/** A chase is going nowhere after this many turns, and one for each cell, without an arrest. */
const MAX_TURNS_WITHOUT_ARREST = 1_000;

/** A second or two of work. */
export const WORK_LIMIT = 80_000_000;

export function countUnreachableTargets(position: Chaser): number {
  const { length } = position.state.targets;
  return length - distancesFromPlayer(viewOf(position), length).targets.length;
}

/** Plays until the game ends, goes nowhere or uses up `budget`, and says how much of that is left. */
export function playWithin(start: Chaser, strategy: Strategy, budget: number): { end: Chaser; left: number } {
  const cells = start.rows * start.cols;
  const unreachable = countUnreachableTargets(start);
  let end = start;
  let left = budget;
  let sinceArrest = 0;
  while (end.status === Status.Playing && left > 0 && sinceArrest < cells + MAX_TURNS_WITHOUT_ARREST) {
    const { length } = end.state.targets;
    const searched = (cells * SHARES_SEARCHED) / Math.max(SHARES_SEARCHED, length - unreachable);
    left -= STEPS_PER_TURN + length * STEPS_PER_TARGET + searched + cells / CELLS_COPIED_PER_STEP;
    const { position, outcome } = end.step(strategy(viewOf(end)));
    sinceArrest = outcome === Outcome.Arrested ? 0 : sinceArrest + 1;
    end = position;
  }
  return { end, left };
}

/** Where `strategy` ends up. A game that goes nowhere, or outlasts the limit on work, comes back still `playing`. */
export function playOut(start: Chaser, strategy: Strategy): Chaser {
  return playWithin(start, strategy, WORK_LIMIT).end;
}
