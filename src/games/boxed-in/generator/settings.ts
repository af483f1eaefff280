import { LIMITS } from '../../../engine/limits';
import { invalid } from '../../../platform/errors';
import { requireInteger } from '../../../platform/limits';

export interface GeneratorSettings {
  /** Rows, the outer walls included. */
  readonly rows: number;
  /** Columns, the outer walls included. */
  readonly cols: number;
  readonly boxes: number;
  /** The lowest par that will do. */
  readonly minMoves: number;
  /** The highest par that will do. */
  readonly maxMoves: number;
}

export const GENERATOR_LIMITS = { minSide: 5, boxes: 10, moves: 1_000 } as const;

/** A box needs a cell to start on, a target and a cell to be pushed from. */
const CELLS_PER_BOX = 3;

/** Refuses settings that plainly cannot be met. Only `generateLevel` can tell about the rest. */
export function checkGeneratorSettings({ rows, cols, boxes, minMoves, maxMoves }: GeneratorSettings): void {
  requireInteger('rows', rows, GENERATOR_LIMITS.minSide, LIMITS.side);
  requireInteger('cols', cols, GENERATOR_LIMITS.minSide, LIMITS.side);
  requireInteger('boxes', boxes, 1, GENERATOR_LIMITS.boxes);
  requireInteger('minMoves', minMoves, 0, GENERATOR_LIMITS.moves);
  requireInteger('maxMoves', maxMoves, 1, LIMITS.keysPerGame);
  if (maxMoves < minMoves) throw invalid('maxMoves', `is below minMoves; raise it to ${minMoves} or more`);
  if (maxMoves < boxes) {
    throw invalid('maxMoves', `is too few to push ${boxes} boxes; raise maxMoves, or lower boxes`);
  }

  const inside = (rows - 2) * (cols - 2);
  const maxBoxes = Math.floor(inside / CELLS_PER_BOX);
  if (boxes > maxBoxes) {
    const advice = `lower boxes to ${maxBoxes} or fewer, or raise rows and cols`;
    throw invalid('boxes', `${boxes} do not fit in a ${rows} × ${cols} room; ${advice}`);
  }
  // A shortest solution never meets the same position twice.
  if (minMoves >= choose(inside, boxes) * (inside - boxes)) {
    const advice = 'lower minMoves, or raise rows, cols or boxes';
    throw invalid('minMoves', `no ${rows} × ${cols} level with so few boxes is that long; ${advice}`);
  }
}

/** The ways to pick `count` of `total` things. */
export function choose(total: number, count: number): number {
  let ways = 1;
  for (let picked = 0; picked < count; picked++) ways = (ways * (total - picked)) / (picked + 1);
  return ways;
}
