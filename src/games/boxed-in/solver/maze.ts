import { cellsOf, neighbour, OFF_GRID } from '../../../engine/grid';
import { DIRECTIONS } from '../../../engine/keys';
import { BoxedIn } from '../rules/position';
import { BOXES, CELL, type Room, TARGETS } from '../rules/room';

/** Directions are the indexes of DIRECTIONS: up, left, down, right. */
export function opposite(direction: number): number {
  return direction ^ 2;
}

/**
 * The part of a room that the person could walk if no box were in the way; nothing else can ever change.
 * Its cells are numbered from 0, and the number after the last stands for every wall and edge.
 */
export class Maze {
  readonly size: number;
  readonly wall: number;
  /** The neighbour of each cell in each direction, at `4 * cell + direction`. */
  readonly next: Int32Array;
  /** Where each cell is in the room's layout. */
  readonly places: readonly number[];
  readonly isTarget: Uint8Array;
  readonly targets: readonly number[];
  readonly boxes: readonly number[];
  readonly person: number;
  /** How many boxes need no target. */
  readonly spare: number;
  /** The places of the boxes that are neither in the maze nor on a target. */
  readonly unreachableBoxes: readonly number[];
  /** Whether counting boxes and targets is enough to show that there is no win. */
  readonly isUnsolvable: boolean;

  constructor(room: Room) {
    const { layout } = room;
    const start = BoxedIn.fromRoom(room).player;
    const inside = floorAround(room, start);
    const cellAt = new Int32Array(layout.length);
    const places: number[] = [];
    for (let place = 0; place < layout.length; place++) {
      if (inside[place]) cellAt[place] = places.push(place) - 1;
    }
    const cellsHolding = (digits: string): number[] =>
      cellsOf(layout, digits)
        .filter((place) => inside[place])
        .map((place) => cellAt[place]);
    const outside = (digit: string): number[] => cellsOf(layout, digit).filter((place) => !inside[place]);

    this.places = places;
    this.size = this.wall = places.length;
    this.next = new Int32Array(4 * (this.size + 1)).fill(this.wall);
    DIRECTIONS.forEach((direction, index) => {
      for (let cell = 0; cell < this.size; cell++) {
        const place = neighbour(room, places[cell], direction);
        if (place !== OFF_GRID && inside[place]) this.next[4 * cell + index] = cellAt[place];
      }
    });
    this.person = cellAt[start];
    this.boxes = cellsHolding(BOXES);
    this.targets = cellsHolding(TARGETS);
    this.isTarget = this.flag(this.targets);
    this.spare = this.boxes.length - this.targets.length;
    this.unreachableBoxes = outside(CELL.box);
    this.isUnsolvable =
      this.spare < 0 || outside(CELL.target).length > 0 || cellsOf(layout, TARGETS).length === 0;
  }

  /** A 1 for each of `cells`, and a 0 for every other. */
  flag(cells: Iterable<number>): Uint8Array {
    const flags = new Uint8Array(this.size + 1);
    for (const cell of cells) flags[cell] = 1;
    return flags;
  }
}

function floorAround(room: Room, start: number): Uint8Array {
  const inside = new Uint8Array(room.layout.length);
  const queue = [start];
  inside[start] = 1;
  for (const place of queue) {
    for (const direction of DIRECTIONS) {
      const next = neighbour(room, place, direction);
      if (next === OFF_GRID || inside[next] || room.layout[next] === CELL.wall) continue;
      inside[next] = 1;
      queue.push(next);
    }
  }
  return inside;
}
