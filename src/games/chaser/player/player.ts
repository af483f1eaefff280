import { type Direction, DIRECTIONS } from '../../../engine/keys';
import { TargetMovement } from '../rules/turn';
import { type DistanceMap, distancesFromPlayer, UNSEEN } from './distance-map';
import type { ChaserView } from './play-out';

/** The player looks at this many targets, the nearest. */
const TARGETS_CONSIDERED = 5;
/** What a second target is worth as a fallback, beside the one that is chased. */
const FALLBACK_WEIGHT = 0.2;
/** A target that slips out of the searched cells is taken to be this much further away. */
const DETOUR = 4;

/** The chance that a target picks one given neighbour in a turn. */
const STEP_PROBABILITY: Readonly<Record<TargetMovement, number>> = {
  [TargetMovement.Neighbours]: 1 / 16,
  [TargetMovement.Offsets]: 1 / 18,
};

const WAYS = DIRECTIONS.length;
// Scratch space, mostly by the index of a direction. Every deal is played out, so a move allocates next to nothing.
const [odds, best, total] = Array.from({ length: 3 }, () => new Float64Array(WAYS));
/** The cells where a target may end its turn. */
const destinations = new Int32Array(9);

/**
 * The step with the best estimated chance of an arrest. The same view always gives the same step.
 * It beats a plain path-finder because, of equally short paths, it takes one that still works if the target moves.
 */
export function referenceMove(view: ChaserView): Direction {
  const map = distancesFromPlayer(view, TARGETS_CONSIDERED);
  if (map.targets.length === 0) return map.idleMove();
  for (let way = 0; way < WAYS; way++) best[way] = total[way] = 0;
  let bestOfAll = 0;
  for (const target of map.targets) {
    findOdds(map, target, view);
    for (let way = 0; way < WAYS; way++) {
      best[way] = Math.max(best[way], odds[way]);
      total[way] += odds[way];
      bestOfAll = Math.max(bestOfAll, odds[way]);
    }
  }
  const fallback = FALLBACK_WEIGHT * (1 - bestOfAll);
  let chosen = 0;
  for (let way = 0, highest = -Infinity; way < WAYS; way++) {
    const score = map.isBlocked(way) ? -1 : best[way] + fallback * total[way];
    if (score > highest) [chosen, highest] = [way, score];
  }
  return DIRECTIONS[chosen];
}

/** Sets `odds` to those of catching `target` after each step, averaged over where it may go this turn. */
function findOdds(map: DistanceMap, target: number, { energy, targetMovement }: ChaserView): void {
  for (let way = 0; way < WAYS; way++) odds[way] = 0;
  // The player moves first, so a target one step away cannot escape.
  const escapes = map.distance(target) === 1 ? 0 : map.findEmptyAround(target, destinations);
  destinations[escapes] = target;
  const ofEscape = STEP_PROBABILITY[targetMovement];
  for (let index = 0; index <= escapes; index++) {
    const cell = destinations[index];
    const probability = index < escapes ? ofEscape : 1 - escapes * ofEscape;
    const distance = map.distance(cell) === UNSEEN ? map.distance(target) + DETOUR : map.distance(cell);
    const nearer = probability * catchOdds(distance - 1, energy - 1);
    const further = probability * catchOdds(distance + 1, energy - 1);
    const ways = map.waysTo(cell);
    for (let way = 0; way < WAYS; way++) odds[way] += ways & (1 << way) ? nearer : further;
  }
}

// These estimates use only arithmetic and square roots, which every machine rounds alike.

/** How the variance of a chase's length grows with each step of distance. */
const VARIANCE_PER_STEP = 0.5;
/** A small charge on each step, so that the player closes in even when energy is no concern. */
const STEP_PENALTY = 0.002;

/** The odds that `energy` lasts for a chase over `distance` steps: an S-curve in the energy to spare. */
function enoughEnergy(distance: number, energy: number): number {
  const spare = energy - distance + 0.1;
  const lean = spare / Math.sqrt(VARIANCE_PER_STEP * (distance + 0.5) + spare * spare);
  return 0.5 + 0.25 * lean * (3 - lean * lean);
}

/** The odds of arresting a target that is `distance` steps away, on the player's turn. */
function catchOdds(distance: number, energy: number): number {
  const isSure = distance <= Math.min(1, energy);
  return (isSure ? 1 : enoughEnergy(distance, energy)) / (1 + STEP_PENALTY * distance);
}
