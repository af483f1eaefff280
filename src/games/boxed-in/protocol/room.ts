import { neighbour, pointOf } from '../../../engine/grid';
import { Direction, DIRECTIONS } from '../../../engine/keys';
import type { Rng } from '../../../engine/random';
import { CELL, type Room } from '../rules/room';

export const ROUTE_KEYS = { min: 20, max: 40 } as const;

const SIZE = { rows: 9, cols: 11 };
/** How far the box stands from the edge, so that there is floor all round it. */
const MARGIN = 3;
const CELLS = Array.from({ length: SIZE.rows * SIZE.cols }, (_, cell) => cell);

const OPPOSITE: Readonly<Record<Direction, Direction>> = {
  [Direction.Up]: Direction.Down,
  [Direction.Left]: Direction.Right,
  [Direction.Down]: Direction.Up,
  [Direction.Right]: Direction.Left,
};

export function between(rng: Rng, min: number, max: number): number {
  return min + rng.below(max - min + 1);
}

function fromEdge(cell: number): number {
  const { row, col } = pointOf(cell, SIZE.cols);
  return Math.min(row, col, SIZE.rows - 1 - row, SIZE.cols - 1 - col);
}

/**
 * An open room with one box, and a ramble through it whose last key wins. The room does not give the route away,
 * and no key follows itself.
 */
export function dealRoute(rng: Rng): { room: Room; route: Direction[] } {
  const pick = <T>(items: readonly T[]): T => items[rng.below(items.length)];
  const layout: string[] = CELLS.map((cell) => (fromEdge(cell) === 0 ? CELL.wall : CELL.floor));
  const box = pick(CELLS.filter((cell) => fromEdge(cell) >= MARGIN));
  const route = [pick(DIRECTIONS)];
  layout[box] = CELL.box;
  layout[neighbour(SIZE, box, route[0])] = CELL.target;

  // It is built backwards from the push. Turning back is always possible, so it never gets stuck.
  const before = (cell: number, key: Direction): number => neighbour(SIZE, cell, OPPOSITE[key]);
  let person = before(box, route[0]);
  for (let left = between(rng, ROUTE_KEYS.min, ROUTE_KEYS.max) - 1; left > 0; left--) {
    const key = pick(
      DIRECTIONS.filter((each) => each !== route[0] && layout[before(person, each)] === CELL.floor),
    );
    route.unshift(key);
    person = before(person, key);
  }
  layout[person] = CELL.person;
  return { room: { ...SIZE, layout: layout.join('') }, route };
}
