import { type Direction, DIRECTIONS } from '../../../engine/keys';
import { LIMITS } from '../../../engine/limits';
import { GLYPH } from '../rules/turn';

const EMPTY = GLYPH.empty.charCodeAt(0);
const OBSTACLE = GLYPH.obstacle.charCodeAt(0);
const TARGET = GLYPH.target.charCodeAt(0);
export const UNSEEN = -1;

/** A target's own move changes its distance by this much at most, unless it slips between two obstacles. */
const TARGET_STRIDE = 2;

/**
 * Walking distances from the player, as far out as the nearest few targets. Cells are numbered on the board
 * with a fence of obstacles round it. One map serves turn after turn: allocating would cost more than it.
 */
export class DistanceMap {
  /** The targets found, nearest first. */
  targets: number[] = [];

  private cells = '';
  /** What a step down adds to a cell's number. */
  private stride = 0;
  private player = 0;
  private seen = 0;
  private readonly queue = new Int32Array((LIMITS.side + 2) ** 2);
  private readonly distances = new Int32Array(this.queue.length).fill(UNSEEN);
  /** One bit for each of DIRECTIONS that begins a shortest walk to the cell. */
  private readonly firstSteps = new Uint8Array(this.queue.length);

  /** Forgets the last board, and walks this one until it has met `wanted` targets or been everywhere. */
  explore(board: readonly string[], wanted: number): this {
    for (let index = 0; index < this.seen; index++) this.distances[this.queue[index]] = UNSEEN;
    this.stride = board[0].length + 1;
    const fence = GLYPH.obstacle.repeat(this.stride);
    this.cells = [fence, ...board, fence].join(GLYPH.obstacle);
    this.player = this.cells.indexOf(GLYPH.player);
    this.targets = [];
    this.spread(this.countTargets(wanted));
    return this;
  }

  /** The steps to `cell`, or UNSEEN. */
  distance(cell: number): number {
    return this.distances[cell];
  }

  /** Whether the step `DIRECTIONS[way]` gets nearer to `cell`. On a grid, any other gets one step further. */
  leadsTo(way: number, cell: number): boolean {
    return this.distances[cell] !== UNSEEN && (this.firstSteps[cell] & (1 << way)) !== 0;
  }

  /** The empty cells among the eight round `cell`. */
  emptyCellsAround(cell: number): number[] {
    const empty: number[] = [];
    for (let middle = cell - this.stride; middle <= cell + this.stride; middle += this.stride) {
      for (let near = middle - 1; near <= middle + 1; near++) {
        if (this.cells.charCodeAt(near) === EMPTY) empty.push(near);
      }
    }
    return empty;
  }

  isBlocked(way: number): boolean {
    return this.cells.charCodeAt(this.player + this.offsets()[way]) === OBSTACLE;
  }

  /** A move for when there is nothing to walk to. */
  idleMove(): Direction {
    return DIRECTIONS.find((_, way) => !this.isBlocked(way)) ?? DIRECTIONS[0];
  }

  /** In the order of DIRECTIONS. */
  private offsets(): number[] {
    return [-this.stride, -1, this.stride, 1];
  }

  private countTargets(most: number): number {
    let count = 0;
    let at = this.cells.indexOf(GLYPH.target);
    for (; at >= 0 && count < most; count++) at = this.cells.indexOf(GLYPH.target, at + 1);
    return count;
  }

  private spread(wanted: number): void {
    const { cells, queue, distances, firstSteps, targets } = this;
    const offsets = this.offsets();
    let horizon = cells.length;
    let seen = 1;
    queue[0] = this.player;
    distances[this.player] = firstSteps[this.player] = 0;
    for (let head = 0; head < seen && distances[queue[head]] < horizon; head++) {
      const cell = queue[head];
      const distance = distances[cell] + 1;
      for (let way = 0; way < offsets.length; way++) {
        const next = cell + offsets[way];
        const firstStep = head === 0 ? 1 << way : firstSteps[cell];
        if (distances[next] === distance) firstSteps[next] |= firstStep;
        if (distances[next] !== UNSEEN) continue;
        const glyph = cells.charCodeAt(next);
        if (glyph === OBSTACLE) continue;
        distances[next] = distance;
        firstSteps[next] = firstStep;
        queue[seen++] = next;
        if (glyph === TARGET && targets.length < wanted && targets.push(next) === wanted) {
          horizon = distance + TARGET_STRIDE;
        }
      }
    }
    this.seen = seen;
  }
}

const shared = new DistanceMap();

/** The map of `board`, which holds until the next call. */
export function distancesFromPlayer(board: readonly string[], wanted: number): DistanceMap {
  return shared.explore(board, wanted);
}
