import { Board } from '../board';
import { Gait, Routes } from '../routes';
import type { Terrain } from '../terrain';

const NOBODY = -1;
const ARRAY_BYTES = 250;

/** Checks that each target can still get a box of its own, now that frozen boxes are as good as walls. */
export class Supply {
  private readonly routes: Routes;
  /** For each set of frozen boxes, and each target that they leave, the cells whose box could get to it. */
  private readonly known = new Map<string, Uint8Array[]>();
  /** For each box, the target that it is promised to, and the last target that asked for it. */
  private readonly promised: Int32Array;
  private readonly asked: Int32Array;

  constructor(private readonly terrain: Terrain) {
    const { maze, budget } = terrain;
    this.routes = new Routes(maze, budget);
    this.promised = new Int32Array(maze.boxes.length);
    this.asked = new Int32Array(maze.boxes.length);
  }

  isEnough({ boxes }: Board, frozen: readonly number[]): boolean {
    const sources = this.sourcesWith(frozen.toSorted((one, other) => one - other));
    this.terrain.budget.spend(20 + 4 * boxes.length);
    this.promised.fill(NOBODY);
    this.asked.fill(NOBODY);
    return sources.every((_, target) => this.serve(sources, boxes, target, target));
  }

  /** Finds `target` a free box, or else one whose own target can be served by another. */
  private serve(sources: readonly Uint8Array[], boxes: Uint16Array, target: number, asker: number): boolean {
    const { promised, asked } = this;
    const isSource = sources[target];
    let found = NOBODY;
    for (let index = 0; index < boxes.length && found === NOBODY; index++) {
      if (promised[index] === NOBODY && isSource[boxes[index]]) found = index;
    }
    for (let index = 0; index < boxes.length && found === NOBODY; index++) {
      if (asked[index] === asker || !isSource[boxes[index]]) continue;
      asked[index] = asker;
      if (this.serve(sources, boxes, promised[index], asker)) found = index;
    }
    if (found !== NOBODY) promised[found] = target;
    return found !== NOBODY;
  }

  private sourcesWith(frozen: readonly number[]): Uint8Array[] {
    const key = String.fromCharCode(...frozen);
    const known = this.known.get(key);
    if (known) return known;
    const { maze } = this.terrain;
    this.routes.survey(new Board(maze, frozen).cells);
    const sources = maze.targets
      .filter((target) => !frozen.includes(target))
      .map((target) => this.sourcesOf(target));
    this.known.set(key, sources);
    return sources;
  }

  private sourcesOf(target: number): Uint8Array {
    const { routes } = this;
    const { maze, budget } = this.terrain;
    budget.reserve(ARRAY_BYTES + maze.size);
    routes.exploreFromAny([target], Gait.Pull);
    const isSource = maze.flag([target]);
    for (let index = 0; index < routes.count; index++) isSource[routes.arrivals[index] >> 2] = 1;
    return isSource;
  }
}
