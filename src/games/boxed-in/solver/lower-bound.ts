import { Board } from './board';
import { MinCostMatching } from './min-cost-matching';
import { FAR, type Routes } from './routes';
import type { SearchContext } from './search-context';

/** The pushes that a position needs at the least: 0 only for a win, and Infinity only if there is none. */
export interface LowerBound {
  of(board: Board): number;
  /** For the last board given to `of`, had box number `index` been moved to `spot`. */
  after(index: number, spot: number): number;
}

const MAX_MATCHED_BOXES = 100;
/** A table this small also keeps every real total under FAR. */
const MAX_TABLE_ENTRIES = 2 ** 22;

export function canMatch({ maze }: SearchContext): boolean {
  return maze.boxes.length <= MAX_MATCHED_BOXES && 4 * maze.size * maze.boxes.length <= MAX_TABLE_ENTRIES;
}

export function lowerBoundFor(context: SearchContext): LowerBound {
  return canMatch(context) ? new MatchingBound(context) : new NearestBound(context);
}

/** For each spot, a row of distances to each goal, padded with a 0 for each spare box. */
function distanceTable(context: SearchContext, routes: Routes): Int32Array {
  const { size, boxes } = context.maze;
  const table = context.budget.integers(4 * size * boxes.length);
  context.goals.forEach((goal, column) => {
    routes.exploreFromAny([goal], context.reverseMode);
    for (let spot = 0; spot < 4 * size; spot++) table[spot * boxes.length + column] = routes.distances[spot];
  });
  return table;
}

/** Gives each goal a box of its own, so that the distances add up to the least. */
class MatchingBound implements LowerBound {
  private readonly table: Int32Array;
  private readonly offsets: Int32Array;
  private readonly matching: MinCostMatching;

  constructor(private readonly context: SearchContext) {
    const count = context.maze.boxes.length;
    this.table = distanceTable(context, context.routes);
    this.offsets = new Int32Array(count);
    this.matching = new MinCostMatching(count, context.budget);
  }

  of({ boxes, count, person }: Board): number {
    for (let index = 0; index < count; index++) {
      this.offsets[index] = count * this.context.routes.spotOf(boxes[index], person);
    }
    const total = this.matching.solve(this.table, this.offsets);
    return total < FAR ? total : Infinity;
  }

  after(index: number, spot: number): number {
    const total = this.matching.solveWith(index, this.offsets.length * spot);
    return total < FAR ? total : Infinity;
  }
}

/** For rooms too big to match: each box's way to the nearest goal or, with spare boxes, the empty goals. */
class NearestBound implements LowerBound {
  private readonly costs: Int32Array;
  private readonly boxes: Uint16Array;
  private total = 0;

  constructor(private readonly context: SearchContext) {
    const { maze, nearest } = context;
    this.costs = maze.spare === 0 ? nearest : nearest.map((distance) => Math.min(distance, 1));
    this.boxes = new Uint16Array(maze.boxes.length);
  }

  of({ boxes }: Board): number {
    this.boxes.set(boxes);
    this.total = boxes.reduce((sum, box) => sum + this.costs[box], -this.context.maze.spare);
    return boxes.some((box) => this.costs[box] === FAR) ? Infinity : this.total;
  }

  after(index: number, spot: number): number {
    const cost = this.costs[spot >> 2];
    return cost === FAR ? Infinity : this.total + cost - this.costs[this.boxes[index]];
  }
}
