import { Board } from '../board';
import { MoveMode, Routes } from '../routes';
import type { SearchContext } from '../search-context';

const UNMATCHED = -1;
const ARRAY_BYTES = 250;

/** Checks that each target can still get a box of its own, now that frozen boxes are as good as walls. */
export class BipartiteDeadlocks {
  private readonly routes: Routes;
  /** For each set of frozen boxes, and each target that they leave, the cells whose box could get to it. */
  private readonly known = new Map<string, Uint8Array[]>();
  /** For each box, the target that it is matched to, and the last target whose search visited it. */
  private readonly matchedTarget: Int32Array;
  private readonly visitedBy: Int32Array;

  constructor(private readonly context: SearchContext) {
    const { maze, budget } = context;
    this.routes = new Routes(maze, budget);
    this.matchedTarget = new Int32Array(maze.boxes.length);
    this.visitedBy = new Int32Array(maze.boxes.length);
  }

  canFillTargets({ boxes }: Board, frozen: readonly number[]): boolean {
    const sources = this.sourcesWith(frozen.toSorted((one, other) => one - other));
    this.context.budget.spend(20 + 4 * boxes.length);
    this.matchedTarget.fill(UNMATCHED);
    this.visitedBy.fill(UNMATCHED);
    return sources.every((_, target) => this.augment(sources, boxes, target, target));
  }

  /** Finds `target` a free box, or else one whose own target can be matched to another. */
  private augment(sources: readonly Uint8Array[], boxes: Uint16Array, target: number, root: number): boolean {
    const { matchedTarget, visitedBy } = this;
    const isSource = sources[target];
    let found = UNMATCHED;
    for (let index = 0; index < boxes.length && found === UNMATCHED; index++) {
      if (matchedTarget[index] === UNMATCHED && isSource[boxes[index]]) found = index;
    }
    for (let index = 0; index < boxes.length && found === UNMATCHED; index++) {
      if (visitedBy[index] === root || !isSource[boxes[index]]) continue;
      visitedBy[index] = root;
      if (this.augment(sources, boxes, matchedTarget[index], root)) found = index;
    }
    if (found !== UNMATCHED) matchedTarget[found] = target;
    return found !== UNMATCHED;
  }

  private sourcesWith(frozen: readonly number[]): Uint8Array[] {
    const key = String.fromCharCode(...frozen);
    const known = this.known.get(key);
    if (known) return known;
    const { maze } = this.context;
    this.routes.setObstacles(new Board(maze, frozen).cells);
    const sources = maze.targets
      .filter((target) => !frozen.includes(target))
      .map((target) => this.sourcesOf(target));
    this.known.set(key, sources);
    return sources;
  }

  private sourcesOf(target: number): Uint8Array {
    const { routes } = this;
    const { maze, budget } = this.context;
    budget.reserve(ARRAY_BYTES + maze.size);
    routes.exploreFromAny([target], MoveMode.Pull);
    const isSource = maze.flag([target]);
    for (let index = 0; index < routes.count; index++) isSource[routes.arrivals[index] >> 2] = 1;
    return isSource;
  }
}
