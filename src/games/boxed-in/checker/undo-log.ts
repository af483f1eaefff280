import { neighbour, OFFSETS, shift } from '../../../engine/grid';
import { type Direction, DIRECTIONS } from '../../../engine/keys';
import { invalid } from '../../../platform/errors';
import { BoxedIn } from '../rules/position';
import { BOXES, CELL, type Room, TARGETS } from '../rules/room';

const EMPTY = CELL.floor + CELL.target;

/** The room as it was before the moves in `log`, and their keys. Refuses a log that cannot have led to `room`. */
export function undoLog(room: Room, log: string): { start: Room; keys: Direction[] } {
  const cells = [...room.layout];
  const holds = (cell: number, kinds: string): boolean => cell >= 0 && kinds.includes(cells[cell]);
  const put = (cell: number, onFloor: string, onTarget: string): void => {
    cells[cell] = holds(cell, TARGETS) ? onTarget : onFloor;
  };
  let person = BoxedIn.fromRoom(room).player;
  const entries = readLog(log);
  for (const { key, isPush, place } of entries.toReversed()) {
    const ahead = neighbour(room, person, key);
    const behind = shift(room, person, { row: -OFFSETS[key].row, col: -OFFSETS[key].col });
    if (!holds(behind, EMPTY) || (isPush && !holds(ahead, BOXES))) {
      throw invalid('allMoves', `cannot have led to this room: the move at position ${place} does not fit`);
    }
    if (isPush) {
      put(ahead, CELL.floor, CELL.target);
      put(person, CELL.box, CELL.boxOnTarget);
    } else {
      put(person, CELL.floor, CELL.target);
    }
    put(behind, CELL.person, CELL.personOnTarget);
    person = behind;
  }
  return { start: { ...room, layout: cells.join('') }, keys: entries.map(({ key }) => key) };
}

function readLog(log: string): { key: Direction; isPush: boolean; place: number }[] {
  return Array.from({ length: Math.ceil(log.length / 2) }, (_, index) => {
    const place = 2 * index;
    const key = DIRECTIONS.find((direction) => log.startsWith(direction, place));
    const digit = log.charAt(place + 1);
    if (key === undefined || (digit !== '0' && digit !== '1')) {
      throw invalid(
        'allMoves',
        `has no move at position ${place}; use pairs of w, a, s or d and then 0 or 1`,
      );
    }
    return { key, isPush: digit === '1', place };
  });
}
