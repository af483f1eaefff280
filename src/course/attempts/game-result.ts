import type { Point } from '../../engine/grid';
import type { Position, Status } from '../../engine/position';
import { BoxedIn } from '../../games/boxed-in/rules/position';
import { firstStuckTurn } from '../../games/boxed-in/solver/stuck';
import { Chaser } from '../../games/chaser/rules/position';

/** How one graded game stood when its attempt ended. */
export interface GameResult {
  readonly status: Status;
  readonly turn: number;
  readonly targetsLeft: number;
  /** The final board as text, unless it is too large to read. */
  readonly board?: string;
  /** Boxed In: the first turn from which the room could not be won. */
  readonly stuck?: { readonly turn: number; readonly boxes: readonly Point[] };
  /** CHASER: the targets at the start. */
  readonly targets?: number;
  /** CHASER: the moves that cost energy and went nowhere. */
  readonly blocked?: number;
}

export interface PlayedGame {
  readonly start: Position;
  readonly position: Position;
  readonly turn: number;
  /** The logged moves from `start` to `position`. */
  readonly line: string;
}

const MAX_SHOWN_CELLS = 2_500;
const MAX_STUCK_BOXES = 8;

export function endingOf({ start, position, turn, line }: PlayedGame): GameResult {
  const board = position.rows * position.cols <= MAX_SHOWN_CELLS ? position.text(false) : undefined;
  const common = { status: position.status, turn, board };
  if (start instanceof Chaser && position instanceof Chaser) {
    const blocked = line.replace(/[a-z]+/g, '').length;
    return {
      ...common,
      targetsLeft: position.state.targets.length,
      targets: start.state.targets.length,
      blocked,
    };
  }
  if (!(start instanceof BoxedIn && position instanceof BoxedIn)) {
    throw new Error(`Cannot grade ${start.kind}.`);
  }
  const stuck = position.targetsLeft > 0 ? firstStuckTurn(start.room(), line) : null;
  return {
    ...common,
    targetsLeft: position.targetsLeft,
    stuck: stuck ? { turn: stuck.turn, boxes: stuck.boxes.slice(0, MAX_STUCK_BOXES) } : undefined,
  };
}
