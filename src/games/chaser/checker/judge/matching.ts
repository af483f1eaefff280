import { OFF_GRID, type Point, shift, type Size } from '../../../../engine/grid';

export const AROUND: readonly Point[] = [-1, 0, 1]
  .flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })))
  .filter(({ row, col }) => row !== 0 || col !== 0);

/** Cells to search in one turn. Only a huge crowd needs more; the rest of it is then taken on trust. */
const SEARCH = { atLeast: 300, perTarget: 1 };

export function cellsAround(size: Size, cell: number): number[] {
  return AROUND.map((offset) => shift(size, cell, offset)).filter((next) => next !== OFF_GRID);
}

/** In moves of a target. */
export function distance({ cols }: Size, a: number, b: number): number {
  return Math.max(Math.abs(Math.floor(a / cols) - Math.floor(b / cols)), Math.abs((a % cols) - (b % cols)));
}

/**
 * A cell of `from` whose target cannot be given a cell of its own in `to`, at most one move away.
 *
 * Any such pairing can be played in some order: the front of a chain moves first, and targets that
 * seem to go round in a ring could as well have stayed. So no order need be searched for.
 */
export function findUnmatched(
  size: Size,
  from: readonly number[],
  to: ReadonlySet<number>,
): number | undefined {
  const cameFrom = new Map<number, number>();
  for (const cell of from) if (to.has(cell)) cameFrom.set(cell, cell);
  let budget = SEARCH.atLeast + SEARCH.perTarget * from.length;
  for (const start of from.filter((cell) => !to.has(cell))) {
    const searched = augment(size, start, to, cameFrom);
    if (searched === undefined) return start;
    if ((budget -= searched) < 0) break;
  }
  return undefined;
}

/** Pairs `start` with a cell, passing other targets along as needed. Gives the cells searched, if it can. */
function augment(
  size: Size,
  start: number,
  to: ReadonlySet<number>,
  cameFrom: Map<number, number>,
): number | undefined {
  // For each cell reached, the cell whose target would move there, or OFF_GRID for the one at `start`.
  const via = new Map<number, number>([[OFF_GRID, OFF_GRID]]);
  const targetAt = (cell: number): number | undefined => (cell === OFF_GRID ? start : cameFrom.get(cell));
  for (const cell of via.keys()) {
    const target = targetAt(cell);
    if (target === undefined) {
      for (let free = cell; free !== OFF_GRID; free = via.get(free) ?? OFF_GRID) {
        cameFrom.set(free, targetAt(via.get(free) ?? OFF_GRID) ?? start);
      }
      return via.size;
    }
    for (const next of [target, ...cellsAround(size, target)]) {
      if (to.has(next) && !via.has(next)) via.set(next, cell);
    }
  }
  return undefined;
}
