import { OFF_GRID, OFFSETS, pointOf } from '../../../../engine/grid';
import { placeOf, plural } from './evidence';
import type { Fault } from './game';
import { faultIn, type Turn } from './turn';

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
