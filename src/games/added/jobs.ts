import { newSecretSeed } from '../../platform/ids';
import { addedGame } from './loaded';
import type { WrittenPlayTask } from './task';
import { fairDeal } from './task/deal';

const TRIALS = 5;

/** Whether the search wins most of a task's deals, so that each attempt can be given one that it has won. */
export function isSearchable({ game, settings }: WrittenPlayTask): boolean {
  const { rules } = addedGame(game);
  let [won, unsettled] = [0, 0];
  while (Math.max(won, unsettled) < TRIALS / 2) {
    if (fairDeal(rules, settings, newSecretSeed, false).fewest === null) unsettled++;
    else won++;
  }
  return won > unsettled;
}
