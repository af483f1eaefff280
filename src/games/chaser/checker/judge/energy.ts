import { ARREST_ENERGY } from '../../rules/turn';
import type { Fault } from './game';
import { faultIn, type Turn } from './turn';

export function energyChange(isArrest: boolean): number {
  return isArrest ? ARREST_ENERGY - 1 : -1;
}

/** Once targets have been miscounted, the boards no longer show how many were arrested in a turn. */
export function judgeEnergy(turn: Turn, areTargetsMiscounted: boolean): Fault | undefined {
  const { before, after, isArrest } = turn;
  if (before.energy === undefined || after.energy === undefined) return undefined;
  const change = after.energy - before.energy;
  if (change === energyChange(isArrest)) return undefined;
  if (areTargetsMiscounted && change >= -1 && (change + 1) % ARREST_ENERGY === 0) return undefined;

  const detail = `the energy went from ${before.energy} to ${after.energy}, and should be ${before.energy + energyChange(isArrest)}.`;
  const symptom = !isArrest && change < -1 ? 'turns-cost-more' : 'energy-strays';
  return { ...faultIn(turn, 'energy', energyMistake(turn, change), () => detail), symptom };
}

export const FREE_BLOCKED_MOVE = 'A blocked move is free. It is a turn like any other, and costs 1 energy.';

function energyMistake({ isArrest, isBlocked }: Turn, change: number): string {
  if (isArrest) {
    const worth = change > 0 ? `+${change}` : change;
    return `An arrest is worth ${worth}. It should be +9: 10 for the target, less 1 for the turn.`;
  }
  return isBlocked && change === 0
    ? FREE_BLOCKED_MOVE
    : 'A turn without an arrest does not cost exactly 1 energy.';
}
