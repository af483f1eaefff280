import { type Direction, DIRECTIONS } from '../../../engine/keys';
import { LIMITS } from '../../../engine/limits';
import { GLYPH } from '../rules/turn';
import type { ChaserView } from './play-out';

const EMPTY = GLYPH.empty.charCodeAt(0);

/** The distance of a cell that the search has not reached. It is longer than any walk. */
export const UNSEEN = 2 ** 20;

// A cell's mark is its distance, above one bit for each of DIRECTIONS that begins a shortest walk to it.
const WAY_BITS = 4;
const ONE_STEP = 1 << WAY_BITS;
const WAYS = ONE_STEP - 1;
const UNMARKED = UNSEEN << WAY_BITS;
const OBSTACLE = -1;

const NOBODY = 0;
const PLAYER = 1;
const TARGET = 2;

/** A target's own move changes its distance by this much at most, unless it slips between two obstacles. */
const TARGET_STRIDE = 2;

// Dealing spends most of its time on these, and V8 reads a constant array much faster than an object's field.
const CELLS = (LIMITS.side + 3) ** 2;
const marks = new Int32Array(CELLS);
const pieces = new Uint8Array(CELLS);
const queue = new Int32Array(CELLS);

/**
 * Walking distances from the player, as far out as the nearest few targets. Cells are numbered on the board
 * with a fence of obstacles round it. One map serves turn after turn: allocating would cost more than it.
 */
class DistanceMap {
  /** The targets found, nearest first. */
  targets: number[] = [];

  private ground = '';
  /** What a step down adds to a cell's number. */
  private stride = 0;
  private player = 0;
  private occupied: number[] = [];
  private seen = 0;

  /** Forgets the last board, and walks this one until it has met `wanted` targets or been everywhere. */
  explore(view: ChaserView, wanted: number): this {
    for (let index = this.seen - 1; index >= 0; index--) marks[queue[index]] = UNMARKED;
    if (view.ground !== this.ground || view.cols + 1 !== this.stride) this.layGround(view);

    pieces[this.player] = NOBODY;
    for (const cell of this.occupied) pieces[cell] = NOBODY;
    this.player = this.fenced(view.player);
    this.occupied = view.targets.map((cell) => this.fenced(cell));
    pieces[this.player] = PLAYER;
    for (const cell of this.occupied) pieces[cell] = TARGET;

    this.targets = [];
    this.spread(Math.min(wanted, view.targets.length));
    return this;
  }

  /** The steps to `cell`, or UNSEEN. */
  distance(cell: number): number {
    return marks[cell] >> WAY_BITS;
  }

  /** Bit `way` is set if the step `DIRECTIONS[way]` gets nearer to `cell`. On a grid, any other gets one step further. */
  waysTo(cell: number): number {
    return marks[cell] & WAYS;
  }

  /** Writes the empty cells among the eight round `cell` into `empty`, and counts them. */
  findEmptyAround(cell: number, empty: Int32Array): number {
    let count = 0;
    for (let middle = cell - this.stride; middle <= cell + this.stride; middle += this.stride) {
      for (let near = middle - 1; near <= middle + 1; near++) {
        if (marks[near] !== OBSTACLE && pieces[near] === NOBODY) empty[count++] = near;
      }
    }
    return count;
  }

  isBlocked(way: number): boolean {
    return marks[this.beside(way)] === OBSTACLE;
  }

  /** A move for when there is nothing to walk to. */
  idleMove(): Direction {
    return DIRECTIONS.find((_, way) => !this.isBlocked(way)) ?? DIRECTIONS[0];
  }

  /** The cell that the player faces. DIRECTIONS go up, left, down and right. */
  private beside(way: number): number {
    return this.player + (way < 2 ? -1 : 1) * (way % 2 === 0 ? this.stride : 1);
  }

  private fenced(cell: number): number {
    return cell + Math.floor(cell / (this.stride - 1)) + this.stride + 1;
  }

  private layGround({ ground, rows, cols }: ChaserView): void {
    this.ground = ground;
    this.stride = cols + 1;
    marks.fill(OBSTACLE, 0, (rows + 2) * this.stride + 1);
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let col = 0, at = this.fenced(cell); col < cols; col++, cell++, at++) {
        marks[at] = ground.charCodeAt(cell) === EMPTY ? UNMARKED : OBSTACLE;
      }
    }
  }

  private spread(wanted: number): void {
    const { targets, stride } = this;
    let seen = reach(this.player, 0, 0);
    for (let way = 0; way < DIRECTIONS.length; way++) {
      seen = reach(this.beside(way), ONE_STEP | (1 << way), seen);
    }
    for (let head = 1, horizon = UNSEEN; head < seen; head++) {
      const cell = queue[head];
      const distance = marks[cell] >> WAY_BITS;
      if (distance >= horizon) break;
      if (pieces[cell] === TARGET && targets.length < wanted && targets.push(cell) === wanted) {
        horizon = distance + TARGET_STRIDE;
      }
      const mark = marks[cell] + ONE_STEP;
      seen = reach(cell - stride, mark, seen);
      seen = reach(cell - 1, mark, seen);
      seen = reach(cell + stride, mark, seen);
      seen = reach(cell + 1, mark, seen);
    }
    this.seen = seen;
  }
}

/** Notes a walk to `cell`, unless a shorter one is known. Gives the new length of the queue. */
function reach(cell: number, mark: number, seen: number): number {
  const known = marks[cell];
  if (known < (mark & ~WAYS)) return seen;
  marks[cell] = mark | (known & WAYS);
  if (known !== UNMARKED) return seen;
  queue[seen] = cell;
  return seen + 1;
}

export type { DistanceMap };

const shared = new DistanceMap();

/** The map of the board, which holds until the next call. */
export function distancesFromPlayer(view: ChaserView, wanted: number): DistanceMap {
  return shared.explore(view, wanted);
}
