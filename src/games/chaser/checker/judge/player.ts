import { plural } from '../../../../engine/feedback';
import { OFF_GRID, OFFSETS, pointOf } from '../../../../engine/grid';
import { ARREST_ENERGY } from '../../rules/turn';
import type { Fault } from './game';
import { faultIn, placeOf, type Turn } from './turn';

export function judgePlayer(turn: Turn): Fault | undefined {
  const mistake = playerMistake(turn);
  if (mistake === undefined) return undefined;
  const { game, after, due, landed } = turn;
  const detail = (): string => {
    const found =
      after.players.length === 1
        ? `it is at ${placeOf(landed, game.extent)}`
        : `the board shows ${plural(after.players.length, 'player')}`;
    return `the player should be at ${placeOf(due, game.extent)}, but ${found}.`;
  };
  return { ...faultIn(turn, 'player-movement', mistake, detail), symptom: 'player-strays' };
}

function playerMistake(turn: Turn): string | undefined {
  const { game, before, after, ahead, isBlocked, due, landed } = turn;
  const [player] = before.players;
  if (after.players.length > 1) return 'The player is drawn more than once. Empty the cell that it leaves.';
  const isLost = after.players.length === 0;
  // A target that lands on the player, or stands on an obstacle, is the targets' fault.
  if (isLost ? after.targets.includes(due) : landed === due) return undefined;
  const wasObstacle = game.screens[0].obstacles.includes(ahead);
  if (!isLost && landed === player && wasObstacle) return undefined;

  if (ahead === OFF_GRID && wrapsRound(turn)) {
    return 'The player wraps round the edge. The edge blocks a move.';
  }
  if (ahead === OFF_GRID) return 'The player does not stay put at the edge. The edge blocks a move.';
  if (isBlocked) return 'The player passes an obstacle. An obstacle blocks a move.';
  if (isLost) return 'The player vanishes from the board.';
  if (landed !== player) {
    return 'The player goes to the wrong cell. A key moves it one cell: w up, a left, s down, d right.';
  }
  return before.targets.includes(ahead)
    ? 'A target blocks the player, who should move there and arrest it.'
    : 'The player does not move, though the way is free.';
}

function wrapsRound({ game: { extent }, key, before, landed }: Turn): boolean {
  const [from, to] = [before.players[0], landed].map((cell) => pointOf(cell, extent.cols));
  return (to.row - from.row) * OFFSETS[key].row + (to.col - from.col) * OFFSETS[key].col < 0;
}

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
