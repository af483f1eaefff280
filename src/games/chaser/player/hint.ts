import { OFF_GRID, pointOf, reachable, shift, type Size } from '../../../engine/grid';
import { type Hint, SolveStatus } from '../../../engine/hint';
import { GLYPH } from '../rules/turn';
import type { ChaserView } from './play-out';
import { referenceMove } from './player';

const AROUND = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })));

/** `unsolvable` only if no luck could win; `gave-up` if no target can be walked to just now. */
export function hintChaser(view: ChaserView): Hint {
  const { ground, player, targets } = view;
  if (targets.length === 0) return { status: SolveStatus.Solved, key: null };

  const isOpen = (cell: number): boolean => ground[cell] !== GLYPH.obstacle;
  const walkable = new Set(reachable(view, player, isOpen));
  const roamable = withDiagonals(view, walkable, isOpen);
  const isHopeless =
    walkable.size === 1 ||
    targets.some((target) => !roamable.has(target)) ||
    !targets.some((target) => couldMeet(view, player, target, view.energy));
  if (isHopeless) return { status: SolveStatus.Unsolvable, key: null };
  if (!targets.some((target) => walkable.has(target))) return { status: SolveStatus.GaveUp, key: null };
  return { status: SolveStatus.Solved, key: referenceMove(view) };
}

/** The cells from which a target, which also steps diagonally, could come to `region`. */
function withDiagonals(
  size: Size,
  region: ReadonlySet<number>,
  isOpen: (cell: number) => boolean,
): Set<number> {
  const seen = new Set(region);
  for (const cell of seen) {
    for (const offset of AROUND) {
      const next = shift(size, cell, offset);
      if (next !== OFF_GRID && isOpen(next)) seen.add(next);
    }
  }
  return seen;
}

/** Whether an arrest could come in time, on an open board, if the target ran straight at the player. */
function couldMeet({ cols }: Size, player: number, target: number, energy: number): boolean {
  const [from, to] = [pointOf(player, cols), pointOf(target, cols)];
  const left = (gap: number): number => Math.max(0, Math.abs(gap) - (energy - 1));
  return energy > 0 && left(from.row - to.row) + left(from.col - to.col) <= energy;
}
