import { plural } from '../../../../engine/feedback';
import { ControlKey } from '../../../../engine/keys';
import { ARREST_ENERGY } from '../../rules/turn';
import { sameBoard } from '../transcript/boards';
import type { Screen } from '../transcript/read';
import type { Fault, GameReading, Symptom } from './game';
import { distance } from './targets';
import { drawScreens, type KeyPress, turnTitle } from './turn';

export type End = 'win' | 'loss' | 'quit';

/** What is known of a game so far. Energy is undefined if it is neither shown nor among the settings. */
export interface GameState {
  /** As shown, or else as worked out. */
  energy: number | undefined;
  /** As the rules have it since the first board, whatever was shown since. */
  energyDue: number | undefined;
  areTargetsMiscounted: boolean;
}

const GOES_ON: Readonly<Record<End, string>> = {
  win: 'The game goes on after the last target is arrested.',
  loss: 'The game goes on after the energy has run out.',
  quit: 'The board changes after q, which ends the game at once and is not a turn.',
};

export function endOf({ targets }: Screen, { energy }: GameState): End | undefined {
  if (targets.length === 0) return 'win';
  return energy !== undefined && energy <= 0 ? 'loss' : undefined;
}

const ASKS_AGAIN = {
  win: 'The game asks for another move after the last target is arrested.',
  loss: 'The game asks for another move after the energy has run out. At energy 0 it is over.',
};

/** After the end, a program may show the last board again, but no other, and it asks for no move. */
export function judgeAfterEnd(game: GameReading, at: number, end: End, state: GameState): Fault | undefined {
  const last = game.screens[at];
  const later = game.screens.slice(at + 1).find((screen) => !sameBoard(screen, last));
  const asksAgain = end !== 'quit' && game.run.dialogue?.asksAfter[last.keysBefore] === true;
  // Targets that were hidden or lost can leave a board that only looks won.
  if ((!later && !asksAgain) || (end === 'win' && state.areTargetsMiscounted)) return undefined;
  const boards = (): string =>
    drawScreens(game.extent, { 'at the end': last, ...(later && { later }) }, last.players[0]);
  return {
    part: 'ending',
    mistake: asksAgain ? ASKS_AGAIN[end] : GOES_ON[end],
    evidence: () => `${game.title}: the game was over after turn ${at}.\n${boards()}`,
    excusedBy: end === 'loss' && last.energy === undefined ? ['targets-miscounted'] : [],
  };
}

/** How the turn would end the game, where the program shows no board after it. */
export function unseenEnd({ before, due }: KeyPress, { energy }: GameState): End | undefined {
  if (before.targets.includes(due)) return before.targets.length === 1 ? 'win' : undefined;
  return energy === undefined || energy <= 1 ? 'loss' : undefined;
}

/** Judges a program that showed no board after `press`. The board after the last turn is optional. */
export function judgeStop(press: KeyPress, state: GameState): Fault | undefined {
  const { game, number, key, before } = press;
  // Dropping repeats must not hide a last move that changed nothing.
  const isLastKey =
    game.redraw !== 'repeats' && (game.keys.at(number) ?? ControlKey.Quit) === ControlKey.Quit;
  const mayBeOver = isLastKey || unseenEnd(press, state) !== undefined;
  const isUnknown = state.energy === undefined || state.areTargetsMiscounted;
  const isCutShort = game.endsWithoutAsking || game.run.dialogue?.failsOnKey === true;
  if ((mayBeOver && !isCutShort) || isUnknown) return undefined;

  const remaining = `${plural(before.targets.length, 'target')} and ${state.energy} energy left`;
  const stop = `the program ${game.run.failure ?? 'showed no further board'}, with ${remaining}.`;
  const board = (): string => drawScreens(game.extent, { 'last board': before }, press.due);
  return {
    part: 'ending',
    mistake: stopMistake(press, state),
    evidence: () => `${turnTitle(game, number, key)}: ${stop}\n${board()}`,
    excusedBy: excusesFor(press, state),
  };
}

export const STOPS_EARLY =
  'The game stops early. It ends only with no target left, with no energy left, or on q.';

function stopMistake({ game, before, due }: KeyPress, { energy }: GameState): string {
  const earlier = game.screens[game.screens.indexOf(before) - 1];
  const isLastArrest = game.endsWithoutAsking
    ? before !== game.screens[0] && earlier.energy === 1
    : energy === 1 && before.targets.includes(due);
  return isLastArrest
    ? 'The game stops early, at an arrest on the last unit of energy. That leaves 10, and play goes on.'
    : STOPS_EARLY;
}

/** The other faults that could have made the unseen turn the last one. */
function excusesFor({ game, before, due, isBlocked }: KeyPress, state: GameState): Symptom[] {
  const { energy = 0, energyDue = 0 } = state;
  const isLastTarget = before.targets.length === 1;
  const isInReach = before.targets.some((cell) => distance(game.extent, cell, due) <= 1);
  const excuses: Symptom[] = [];
  if (isBlocked) excuses.push('skips-blocked');
  if (energy <= ARREST_ENERGY) excuses.push('turns-cost-more');
  if (energy <= 1 || energyDue <= 1) excuses.push('energy-strays');
  if (game.endsWithoutAsking) return excuses;
  if (isLastTarget || energy === 1) excuses.push('player-strays');
  if (isInReach && (before.targets.length <= 2 || energy === 1)) excuses.push('targets-miscounted');
  return excuses;
}
