import { neighbour, OFF_GRID, type Point, shift, type Size } from '../../../engine/grid';
import type { Direction } from '../../../engine/keys';
import { LIMITS } from '../../../engine/limits';
import type { RandomSeed, Rng } from '../../../engine/random';

/**
 * How a target that moves picks its cell: `neighbours` draws one of the eight around it;
 * `offsets` draws a row and a column offset from −1 to 1, and so may pick its own cell.
 */
export enum TargetMovement {
  Neighbours = 'neighbours',
  Offsets = 'offsets',
}

export const GLYPH = { empty: '.', obstacle: '#', target: 'T', player: 'P' } as const;
export const ARREST_ENERGY = 10;

/** What stays the same for a whole game. */
export interface Field extends Size {
  /** One character a cell, in reading order: empty or an obstacle. */
  readonly ground: string;
  readonly targetMovement: TargetMovement;
  readonly randomSeed: RandomSeed;
}

const NEIGHBOURS: readonly Point[] = [-1, 0, 1]
  .flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })))
  .filter(({ row, col }) => row !== 0 || col !== 0);

function isOpen(field: Field, cell: number): boolean {
  return cell !== OFF_GRID && field.ground[cell] === GLYPH.empty;
}

/** Where the player ends up: the same cell if the edge or an obstacle is in the way. */
export function movePlayer(field: Field, player: number, direction: Direction): number {
  const ahead = neighbour(field, player, direction);
  return isOpen(field, ahead) ? ahead : player;
}

/** Scratch space for `moveTargets`, all zeros between calls. A Set for each turn would double a turn's cost. */
const taken = new Uint8Array(LIMITS.side * LIMITS.side);

/** Gives each target its chance to move, in the order of placing. */
export function moveTargets(field: Field, targets: readonly number[], player: number, rng: Rng): number[] {
  for (const target of targets) taken[target] = 1;
  const moved = targets.map((from) => {
    if (rng.below(2) === 0) return from;
    const to = shift(field, from, drawOffset(field.targetMovement, rng));
    if (!isOpen(field, to) || to === player || taken[to] === 1) return from;
    taken[from] = 0;
    taken[to] = 1;
    return to;
  });
  for (const target of moved) taken[target] = 0;
  return moved;
}

function drawOffset(movement: TargetMovement, rng: Rng): Point {
  if (movement === TargetMovement.Neighbours) return NEIGHBOURS[rng.below(8)];
  return { row: rng.below(3) - 1, col: rng.below(3) - 1 };
}
