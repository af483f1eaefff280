import { SolveStatus } from '../../../engine/hint';
import { Status } from '../../../engine/position';
import type { RandomSeed } from '../../../engine/random';
import { shortestWin } from '../../../engine/search';
import type { Deal } from '../../../engine/task-definition';
import { ErrorCode, invalid, isModuleFault, messageOf, Refusal, unavailable } from '../../../platform/errors';
import { addedGame } from '../loaded';
import { readSeating, type Seating } from '../opponent';
import { AddedPosition } from '../position';
import type { Rules } from '../rules';
import type { Settings } from '../settings';
import { type PlayTask, whyNoPar } from './fields';

/** A deal that is not over, and not known to be unwinnable. */
export interface FairDeal {
  readonly start: AddedPosition;
  /** The fewest moves that win it, or null if no search found them. */
  readonly fewest: number | null;
}

export interface DealOptions {
  /** Only a deal that the search has won will do. */
  readonly needsProof: boolean;
  /** The same seeds must give the same deal, however slow the machine is. */
  readonly isRepeatable?: boolean;
  /** With 0, there is no search. */
  readonly maxPositions?: number;
  readonly maxKeys?: number;
  readonly seating?: Seating;
}

const MAX_POSITIONS = 50_000;
const MAX_DEALS = 500;
const USUAL_MS = { search: 5_000, all: 15_000 };
/** Long enough for the count of positions to end a search first, and within the minute that a worker's job has. */
const REPEATABLE_MS = { search: 45_000, all: 45_000 };

/** Deals until one is fit for marks. */
export function fairDeal(
  rules: Rules,
  settings: Settings,
  newSeed: () => RandomSeed,
  {
    needsProof,
    isRepeatable = false,
    maxPositions = MAX_POSITIONS,
    maxKeys = Infinity,
    seating,
  }: DealOptions,
): FairDeal {
  const limitMs = isRepeatable ? REPEATABLE_MS : USUAL_MS;
  const until = performance.now() + limitMs.all;
  let [deals, shortest] = [0, Infinity];
  for (; deals < MAX_DEALS && performance.now() < until; deals++) {
    const start = AddedPosition.deal(rules, settings, newSeed(), seating);
    if (start.status !== Status.Playing) continue;
    if (maxPositions === 0) return { start, fewest: null };
    const deadline = performance.now() + limitMs.search;
    const { status, keys } = shortestWin(start, {
      maxPositions,
      isOutOfTime: () => performance.now() > deadline,
    });
    if (status === SolveStatus.GaveUp && !needsProof) return { start, fewest: null };
    if (status !== SolveStatus.Solved) continue;
    if (keys.length <= maxKeys) return { start, fewest: keys.length };
    shortest = Math.min(shortest, keys.length);
  }
  // The other refusals make the caller go on to new seeds.
  if (isRepeatable && deals < MAX_DEALS) {
    throw unavailable(`No fair deal turned up in ${limitMs.all / 1000} s. The machine may be too busy.`);
  }
  if (shortest < Infinity) {
    throw invalid('maxKeys', `is too few: the shortest win in ${deals} deals takes ${shortest} moves`);
  }
  const unfit = maxPositions === 0 ? 'already over' : 'already over, or could not be won';
  throw invalid('settings', `give no fair game: each of ${deals} deals was ${unfit}`);
}

/** How many seats a task's games go round. */
export function countSeats({ opponent, games }: PlayTask): number {
  return opponent !== undefined && games > 1 ? 2 : 1;
}

/** Gives the function that deals a task's game of each index, out of about `count`. */
export function dealerFor(
  task: PlayTask,
  newSeed: () => RandomSeed,
  count = task.games,
): (index: number) => FairDeal {
  const { rules } = addedGame(task.game);
  const { isSearchable: needsProof, isRepeatable, maxKeys } = task;
  const { settings, seatings } = storedSetup(rules, task);
  // Where it need not prove a win, the search only weeds out dead ends, so the games share its positions.
  const positions = needsProof ? MAX_POSITIONS : MAX_POSITIONS / count;
  const maxPositions = (task.whyNoSearch ?? rules.whyNoSearch) ? 0 : positions;
  const options = { needsProof, isRepeatable, maxPositions, maxKeys };
  return (index) =>
    fairDeal(rules, settings, newSeed, { ...options, seating: seatings[index % countSeats(task)] });
}

export function dealGames(task: PlayTask, newSeed: () => RandomSeed): Deal[] {
  const dealGame = dealerFor(task, newSeed);
  return Array.from({ length: task.games }, (_, index) => {
    const { start, fewest } = dealGame(index);
    return { kind: task.game, deal: start.saveDeal(), par: parOf(task, fewest), maxKeys: task.maxKeys };
  });
}

export function parOf(task: PlayTask, fewest: number | null): number | null {
  return task.par ?? (whyNoPar(task) ? null : fewest);
}

/** The module may have been edited since the upload. */
function storedSetup(
  rules: Rules,
  { id, game, settings, opponent, hasScore }: PlayTask,
): { settings: Settings; seatings: (Seating | undefined)[] } {
  const unfit = (what: string, cause: string): Refusal =>
    new Refusal(
      ErrorCode.RulesUnavailable,
      `The module of "${game}" no longer takes the ${what} of the task "${id}". ${cause}`,
    );
  if (hasScore && rules.module.score === undefined) throw unfit('marking', 'It has no score.');
  if (opponent === undefined ? rules.opponents : !rules.opponents?.includes(opponent)) {
    throw unfit('players', opponent === undefined ? 'It is for two.' : `It has no opponent "${opponent}".`);
  }
  try {
    return {
      settings: rules.readSettings(settings),
      seatings: [1, 2].map((seat) => readSeating(rules, { seat, opponent })),
    };
  } catch (error) {
    throw isModuleFault(error) ? error : unfit('settings', messageOf(error));
  }
}
