import { plainHead } from '../../../autograder/reports/plain-text';
import type { Status } from '../../../engine/position';
import type { SampledGame } from '../module';

/** A position that play has reached. */
export interface Reached {
  /** The place of its settings in the part's list. */
  readonly settings: number;
  /** The state as it was dealt, as JSON. */
  readonly start: string;
  readonly state: string;
  readonly status: Status;
  /** How many moves led to it. */
  readonly turn: number;
  readonly last?: { readonly move: string; readonly from: Reached };
}

const MAX_SHOWN = 1_000;

export function movesTo(reached: Reached): string[] {
  const moves: string[] = [];
  for (let { last } = reached; last; { last } = last.from) moves.push(last.move);
  return moves.reverse();
}

export function describePlace(reached: Reached | undefined): string {
  if (!reached) return 'It happened in a deal.';
  const moves = reached.last ? `, after the moves ${movesTo(reached).join(',')}` : '';
  return `It happened in the game that was dealt as ${plainHead(reached.start, MAX_SHOWN)}${moves}.`;
}

/** Fresh copies, which the module may change. */
export function gameOf(reached: Reached): SampledGame<unknown> {
  return { start: JSON.parse(reached.start), moves: movesTo(reached), state: JSON.parse(reached.state) };
}
