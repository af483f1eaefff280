import type { Size } from '../../../engine/grid';
import { CELL, type Room } from '../rules/room';
import { type FloorPlan, WALL } from './floor-plan';
import type { Puzzle } from './puzzle';

/** In the order of a plan's offsets. */
const LURD = 'lurd';
/** Larger unused parts stay, or a big room would shrink to a corner of its walls. */
const MAX_UNUSED_AREA = 12;

export function lurdOf({ plan, solution }: Puzzle): string {
  const letters = solution.slice(1).map(({ person, boxes }, move) => {
    const letter = LURD[plan.offsets.indexOf(person - solution[move].person)];
    return boxes === solution[move].boxes ? letter : letter.toUpperCase();
  });
  return letters.join('');
}

/** The puzzle's start, in the middle of a block of wall of this `size`. */
export function roomOf(puzzle: Puzzle, { rows, cols }: Size): Room {
  const plan = withoutUnusedAreas(puzzle);
  const [{ person, boxes }] = puzzle.solution;
  const digitOf = (cell: number): string => {
    const isTarget = plan.targets.includes(cell);
    if (cell === person) return isTarget ? CELL.personOnTarget : CELL.person;
    if (boxes.includes(cell)) return isTarget ? CELL.boxOnTarget : CELL.box;
    return isTarget ? CELL.target : CELL.floor;
  };
  const top = Math.floor((rows - plan.rows) / 2);
  const left = Math.floor((cols - plan.cols) / 2);
  const cells = new Array<string>(rows * cols).fill(CELL.wall);
  for (const cell of plan.floor()) {
    cells[(top + Math.floor(cell / plan.cols)) * cols + left + (cell % plan.cols)] = digitOf(cell);
  }
  return { rows, cols, layout: cells.join('') };
}

/**
 * Walls up each small part that has a single door and that the solution never enters.
 * Par holds: the solution still works, and less floor cannot make a shorter one.
 */
function withoutUnusedAreas({ plan: original, solution }: Puzzle): FloorPlan {
  const plan = original.copy();
  const used = new Set([...plan.targets, ...solution.flatMap(({ person, boxes }) => [person, ...boxes])]);
  for (const door of plan.floor()) {
    const sides = plan.offsets.map((offset) => door + offset);
    for (const side of sides.filter((cell) => plan.isFloor(cell) && !used.has(cell))) {
      const part = plan.region(side, door);
      if (part.length > MAX_UNUSED_AREA || part.some((cell) => used.has(cell))) continue;
      for (const cell of part) plan.ground[cell] = WALL;
    }
  }
  plan.fillDeadEnds([...used]);
  return plan;
}
