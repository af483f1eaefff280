import type { Size } from '../../../engine/grid';
import type { Rng } from '../../../engine/random';
import { FLOOR, FloorPlan, WALL } from './floor-plan';
import { choose } from './settings';

/** The pieces of wall that are added to a bare room. */
const BLOCKS: readonly Size[] = [
  { rows: 1, cols: 1 },
  { rows: 1, cols: 2 },
  { rows: 2, cols: 1 },
  { rows: 2, cols: 2 },
  { rows: 1, cols: 3 },
  { rows: 3, cols: 1 },
  { rows: 1, cols: 4 },
  { rows: 4, cols: 1 },
];

const POSITIONS_PER_BOX = 50_000;
/** However costly, a box may keep about this many cells to move in. */
const MIN_LIVE_CELLS = 3;

/** Work is counted in steps, each about as costly as visiting one position in a search. */
const STEPS_PER_DRAFT = 100;
const STEPS_PER_LIVE_CELL = 4;

/** Draws plans at random, and mutates them. */
export class LayoutMutator {
  /** The work done so far. */
  steps = 0;

  constructor(
    private readonly size: Size,
    private readonly boxes: number,
    private readonly rng: Rng,
  ) {}

  /** A new plan, if this try finds one. */
  draw(): FloorPlan | undefined {
    const plan = this.drawWalls();
    return this.placeTargets(plan) && this.cleanedUp(plan) ? this.reduceSearchCost(plan) : undefined;
  }

  /** A plan that differs by a wall or a target, if this try finds one. `path` is how the old one is solved. */
  mutate(plan: FloorPlan, path: readonly number[]): FloorPlan | undefined {
    const draft = this.changeNear(plan, this.rng.below(2) === 0 ? this.pick(path) : this.boxCell(plan));
    return draft && this.searchCost(draft) <= 2 ? draft : undefined;
  }

  private changeNear(plan: FloorPlan, focus: number): FloorPlan | undefined {
    const change = this.rng.below(8);
    if (change < 2) return this.withWall(plan, focus);
    const cell = this.near(plan, focus, 2);
    if (!plan.isInside(cell)) return undefined;
    if (!plan.isFloor(cell)) return this.withOpening(plan, cell);
    return change < 5 ? this.withWall(plan, cell) : this.withTarget(plan, cell);
  }

  /** A bound on the arrangements from which the level could be won, over how many a search can afford. */
  private searchCost(plan: FloorPlan): number {
    const liveCellsByTarget = this.liveCellsByTarget(plan);
    const apart = liveCellsByTarget.reduce((product, cells) => product * cells.length, 1);
    const needed = liveCellsByTarget.reduce((product) => product * MIN_LIVE_CELLS, 2);
    const affordable = (POSITIONS_PER_BOX * this.boxes) / plan.floor().length;
    return Math.min(apart, choose(unionSize(liveCellsByTarget), this.boxes)) / Math.max(needed, affordable);
  }

  private drawWalls(): FloorPlan {
    let plan = this.draft(FloorPlan.bare(this.size));
    const inside = plan.floor();
    const share = Math.floor((inside.length * (60 + this.rng.below(20))) / 100);
    const wanted = Math.max(share, 3 + 4 * this.boxes + this.rng.below(3));
    for (let tries = 0; tries < inside.length; tries++) {
      const openSquare = plan.findOpenSquare();
      if (openSquare === undefined && plan.floor().length <= wanted) break;
      const corner =
        openSquare === undefined
          ? this.pick(inside)
          : openSquare + this.rng.below(4) * plan.cols + this.rng.below(4);
      const draft = this.draft(plan);
      addWalls(draft, corner, this.pick(BLOCKS));
      draft.fillDeadEnds();
      if (draft.isWellFormed() && draft.floor().length >= Math.min(wanted - 2, plan.floor().length - 2)) {
        plan = draft;
      }
    }
    return plan;
  }

  /** Targets tend to lie together, so that boxes get in each other's way. */
  private placeTargets(plan: FloorPlan): boolean {
    const { targets } = plan;
    const floor = plan.floor();
    for (let tries = 0; tries < 10 * this.boxes && targets.length < this.boxes; tries++) {
      const isApart = targets.length === 0 || this.rng.below(5) === 0;
      const cell = isApart ? this.pick(floor) : this.near(plan, this.pick(targets), 2);
      if (plan.isFloor(cell) && !targets.includes(cell) && plan.liveCells(cell).length > 2) {
        targets.push(cell);
      }
    }
    return targets.length === this.boxes;
  }

  /** Fences the boxes in until the positions are few enough to search. */
  private reduceSearchCost(start: FloorPlan): FloorPlan | undefined {
    let plan = start;
    let searchCost = this.searchCost(plan);
    for (let tries = 0; tries < plan.ground.length && searchCost > 1; tries++) {
      const cell = this.near(plan, this.boxCell(plan), 1);
      const draft = plan.isFloor(cell) ? this.withWall(plan, cell) : undefined;
      if (!draft) continue;
      const reduced = this.searchCost(draft);
      if (reduced < searchCost) [plan, searchCost] = [draft, reduced];
    }
    return searchCost > 1 ? undefined : plan;
  }

  private withWall(plan: FloorPlan, cell: number): FloorPlan | undefined {
    if (plan.targets.includes(cell)) return undefined;
    const draft = this.draft(plan);
    draft.ground[cell] = WALL;
    return this.cleanedUp(draft);
  }

  /** One cell alone is often a dead end, so its neighbour may open too. */
  private withOpening(plan: FloorPlan, cell: number): FloorPlan | undefined {
    const draft = this.draft(plan);
    draft.ground[cell] = FLOOR;
    const beside = cell + this.pick(plan.offsets);
    if (this.rng.below(2) === 0 && plan.isInside(beside)) draft.ground[beside] = FLOOR;
    const opened = this.cleanedUp(draft);
    return opened?.isFloor(cell) ? opened : undefined;
  }

  private withTarget(plan: FloorPlan, cell: number): FloorPlan | undefined {
    if (plan.targets.includes(cell)) return undefined;
    const draft = this.draft(plan);
    draft.targets[this.rng.below(this.boxes)] = cell;
    return this.cleanedUp(draft);
  }

  /** The draft without its dead ends, if it is a good room in which every box has somewhere to be. */
  private cleanedUp(draft: FloorPlan): FloorPlan | undefined {
    draft.fillDeadEnds();
    if (!draft.isWellFormed() || draft.findOpenSquare() !== undefined) return undefined;
    const liveCellsByTarget = this.liveCellsByTarget(draft);
    const isRoomy =
      liveCellsByTarget.every((cells) => cells.length > 1) && unionSize(liveCellsByTarget) >= 2 * this.boxes;
    return isRoomy ? draft : undefined;
  }

  private liveCellsByTarget(plan: FloorPlan): number[][] {
    const liveCellsByTarget = plan.targets.map((target) => plan.liveCells(target));
    for (const cells of liveCellsByTarget) this.steps += STEPS_PER_LIVE_CELL * cells.length;
    return liveCellsByTarget;
  }

  private draft(plan: FloorPlan): FloorPlan {
    this.steps += STEPS_PER_DRAFT + 3 * plan.ground.length;
    return plan.copy();
  }

  /** A cell that some box might stand on. */
  private boxCell(plan: FloorPlan): number {
    return this.pick(plan.liveCells(this.pick(plan.targets)));
  }

  private near(plan: FloorPlan, cell: number, reach: number): number {
    const jitter = (): number => this.rng.below(2 * reach + 1) - reach;
    return cell + jitter() * plan.cols + jitter();
  }

  private pick<T>(items: readonly T[]): T {
    return items[this.rng.below(items.length)];
  }
}

function addWalls(plan: FloorPlan, corner: number, block: Size): void {
  const cols = Math.min(block.cols, plan.cols - (corner % plan.cols));
  for (let row = 0; row < block.rows; row++) {
    const first = corner + row * plan.cols;
    plan.ground.fill(WALL, first, first + cols);
  }
}

function unionSize(groups: readonly number[][]): number {
  const union = new Set<number>();
  for (const group of groups) for (const cell of group) union.add(cell);
  return union.size;
}
