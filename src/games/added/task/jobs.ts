import { seedsFrom } from '../../../course/attempts/deal-pool';
import { addedGame } from '../loaded';
import type { PlayTask } from '.';
import { fairDeal } from './deal';

const TRIALS = 5;

/** Whether the search wins most of a task's deals, so that each attempt can be given one that it has won. */
export function isSearchable({
  game,
  settings,
  isRepeatable,
}: Pick<PlayTask, 'game' | 'settings' | 'isRepeatable'>): boolean {
  const { rules } = addedGame(game);
  // The answer decides which deals are used, so it must be the same every time.
  const newSeed = seedsFrom('trial');
  let [won, unsettled] = [0, 0];
  while (Math.max(won, unsettled) < TRIALS / 2) {
    if (fairDeal(rules, settings, newSeed, { needsProof: false, isRepeatable }).fewest === null) unsettled++;
    else won++;
  }
  return won > unsettled;
}
