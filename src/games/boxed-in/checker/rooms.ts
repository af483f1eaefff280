import { type Point, pointOf, replaceAt, type Size } from '../../../engine/grid';
import type { Rng } from '../../../engine/random';
import { CELL, type Room, TARGETS } from '../rules/room';

/** Room for a person, a box and the cell beyond it, in any direction. */
export const SMALL: Size = { rows: 5, cols: 5 };
/** One wide and one tall, so that ROWS in the place of COLS goes wrong either way round. */
export const LARGE: readonly Size[] = [
  { rows: 6, cols: 11 },
  { rows: 11, cols: 7 },
  { rows: 10, cols: 10 },
];
export const SIZES: readonly Size[] = [SMALL, ...LARGE];

export function pick<T>(rng: Rng, choices: ArrayLike<T>): T {
  return choices[rng.below(choices.length)];
}

/** A room edged with walls, and as yet without a person. */
export function walledRoom({ rows, cols }: Size, inside: () => string): Room {
  const cells = Array.from({ length: rows * cols }, (_, cell) => {
    const { row, col } = pointOf(cell, cols);
    return row % (rows - 1) === 0 || col % (cols - 1) === 0 ? CELL.wall : inside();
  });
  return { rows, cols, layout: cells.join('') };
}

/** A walled room whose cells are drawn from `palette`, with a person somewhere in it. */
export function randomRoom(rng: Rng, size: Size, palette: string): Room {
  const room = walledRoom(size, () => pick(rng, palette));
  return withPerson(room, { row: 1 + rng.below(size.rows - 2), col: 1 + rng.below(size.cols - 2) });
}

export function withCell(room: Room, { row, col }: Point, cell: string): Room {
  return { ...room, layout: replaceAt(room.layout, row * room.cols + col, cell) };
}

/** The person takes the place of a wall or box, and stands on a target. */
export function withPerson(room: Room, at: Point): Room {
  const isTarget = TARGETS.includes(room.layout[at.row * room.cols + at.col]);
  return withCell(room, at, isTarget ? CELL.personOnTarget : CELL.person);
}

/** The corners inside the walls, where a loop that stops early or starts late shows. */
export function innerCorners({ rows, cols }: Size): Point[] {
  return [1, rows - 2].flatMap((row) => [1, cols - 2].map((col) => ({ row, col })));
}
