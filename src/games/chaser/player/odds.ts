// Estimates. They use only arithmetic and square roots, which every machine rounds alike.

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
export function catchOdds(distance: number, energy: number): number {
  const isSure = distance <= Math.min(1, energy);
  return (isSure ? 1 : enoughEnergy(distance, energy)) / (1 + STEP_PENALTY * distance);
}
