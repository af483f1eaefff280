import { seedsFrom } from '../../../course/attempts/deal-pool';
import { invalid } from '../../../platform/errors';
import { addedGame } from '../loaded';
import { dealerFor, fairDeal } from './deal';
import { inSettings, type PlayTask, type WrittenPlayTask } from './fields';

export { baseline } from './baseline';

const TRIALS = 5;
/** A third of what a worker's job has, so that an attempt can still be dealt on a busy machine. */
const DEALING_MS = 20_000;

export function checkSettings({ game, settings }: WrittenPlayTask): void {
  inSettings(() => addedGame(game).rules.readSettings(settings));
}

/** Whether the search wins most of a task's deals, so that each attempt can be given one that it has won. */
export function isSearchable({
  game,
  settings,
  maxKeys,
  isRepeatable,
}: Pick<PlayTask, 'game' | 'settings' | 'maxKeys' | 'isRepeatable'>): boolean {
  const { rules } = addedGame(game);
  // The answer decides which deals are used, so it must be the same every time.
  const newSeed = seedsFrom('trial');
  let [won, unsettled] = [0, 0];
  while (Math.max(won, unsettled) < TRIALS / 2) {
    const { fewest } = fairDeal(rules, settings, newSeed, { needsProof: false, maxKeys, isRepeatable });
    if (fewest === null) unsettled++;
    else won++;
  }
  return won > unsettled;
}

/** Deals one attempt's games, or refuses a task that has too many to deal in time. */
export function tryDealing(task: PlayTask): void {
  const dealGame = dealerFor(task, seedsFrom('trial'));
  const until = performance.now() + DEALING_MS;
  for (let index = 0; index < task.games; index++) {
    if (performance.now() > until) {
      const advice = task.whyNoSearch ? '' : ', or give the module search: false';
      throw invalid(
        'games',
        `only ${index} could be dealt in ${DEALING_MS / 1000} s; ask for fewer${advice}`,
      );
    }
    // Saving a deal asks the module for all that it shows.
    dealGame(index).start.saveDeal();
  }
}
