import { cellsOf, type Point, pointOf, type Size } from '../../../engine/grid';
import { LIMITS } from '../../../engine/limits';
import { invalid, quoteCharacter } from '../../../platform/errors';
import { requireInteger } from '../../../platform/limits';

/** The course's digit for each kind of cell. */
export const CELL = {
  floor: '0',
  wall: '1',
  target: '2',
  box: '3',
  boxOnTarget: '4',
  person: '5',
  personOnTarget: '6',
} as const;

export const PERSONS = CELL.person + CELL.personOnTarget;
export const BOXES = CELL.box + CELL.boxOnTarget;
export const TARGETS = CELL.target + CELL.boxOnTarget + CELL.personOnTarget;

/** Any grid of cells. It can be shown, but need not be playable: it may hold no person, or several. */
export interface Room extends Size {
  /** One digit a cell, in reading order. */
  readonly layout: string;
}

/** InitialiseRoom: white space is ignored, missing cells are walls and extra ones are dropped. */
export function initialiseRoom(layout: string, rows: number, cols: number): Room {
  requireInteger('rows', rows, 1, LIMITS.side);
  requireInteger('cols', cols, 1, LIMITS.side);
  const stray = layout.search(/[^0-6\s]/);
  if (stray >= 0) {
    const found = quoteCharacter(layout, stray);
    throw invalid(
      'layout',
      `unknown character ${found} at position ${stray} (counting from 0); use digits 0 to 6`,
    );
  }
  const cells = rows * cols;
  return { rows, cols, layout: layout.replace(/\s+/g, '').slice(0, cells).padEnd(cells, CELL.wall) };
}

/** LocatePerson: the first in reading order. */
export function locatePerson({ layout, cols }: Room): Point | null {
  const cell = layout.search(/[56]/);
  return cell < 0 ? null : pointOf(cell, cols);
}

export function countUncoveredTargets({ layout }: Room): number {
  return cellsOf(layout, CELL.target + CELL.personOnTarget).length;
}

/** CheckGameOver: there is a target, and every target holds a box. */
export function isGameOver(room: Room): boolean {
  return room.layout.includes(CELL.boxOnTarget) && countUncoveredTargets(room) === 0;
}
