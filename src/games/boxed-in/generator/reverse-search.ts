import { Arrangements, WON } from './arrangements';
import type { FloorPlan } from './floor-plan';

const DIRECTION_COUNT = 4;
/** Stands for a wall among spots, and for the win among parents. */
const NONE = -1;

/** The fields of a node. Its parent is one move nearer to the win. */
const ARRANGEMENT = 0;
const PERSON = 1;
const PARENT = 2;
const FIELDS = 3;

const MAX_MARKS = 1 << 25;
const MARKS_PER_STEP = 32;
const STEPS_PER_ARRANGEMENT = 8;
const STEPS_PER_STATE = 3;

/** One position on the way to a win. A walk keeps the very same array of boxes. */
export interface SolutionState {
  readonly person: number;
  readonly boxes: readonly number[];
}

/**
 * A breadth-first search backwards from every won position, walking and pulling. The depth at which it first
 * meets a position is that position's fewest moves, proven. Positions are nodes, numbered in the order met.
 */
export class ReverseSearch {
  /** The work done so far, in all searches. */
  steps = 0;
  /** The first node of each depth, and then the number of nodes. */
  layers: number[] = [];
  nodeCount = 0;

  /** The cell of each spot. */
  private floor: number[] = [];
  private neighbours: number[] = [];
  private readonly arrangements = new Arrangements();
  private nodes = new Int32Array(FIELDS << 10);

  /** Searches to `maxDepth`, or until it has met `maxNodes` positions. */
  run(plan: FloorPlan, maxDepth: number, maxNodes: number): void {
    const { arrangements } = this;
    this.prepare(plan);
    let node = 0;
    while (this.depth < maxDepth) {
      const end = this.nodeCount;
      while (node < end && this.nodeCount < maxNodes && arrangements.markCount < MAX_MARKS) {
        this.expand(node++);
      }
      if (this.nodeCount === end) break;
      this.layers.push(this.nodeCount);
    }
    const overhead =
      arrangements.count * STEPS_PER_ARRANGEMENT + Math.floor(arrangements.markCount / MARKS_PER_STEP);
    this.steps += plan.ground.length + this.nodeCount + overhead;
  }

  /** The greatest depth at which a position was met. */
  get depth(): number {
    return this.layers.length - 2;
  }

  /** How many boxes are off the targets at `node`. */
  offTargetAt(node: number): number {
    return this.arrangements.offTarget[this.read(node, ARRANGEMENT)];
  }

  /** Roughly how many straight runs of pushes lie between `node` and the win. */
  runsAt(node: number): number {
    return this.arrangements.runs[this.read(node, ARRANGEMENT)];
  }

  /** A shortest solution: the positions from `start` to the win. */
  solution(start: number): SolutionState[] {
    const states: SolutionState[] = [];
    let previous = NONE;
    let boxes: number[] = [];
    for (let node = start; node !== NONE; node = this.read(node, PARENT)) {
      const arrangement = this.read(node, ARRANGEMENT);
      if (arrangement !== previous) {
        boxes = this.arrangements.boxesOf(arrangement).map((spot) => this.floor[spot]);
      }
      previous = arrangement;
      states.push({ person: this.floor[this.read(node, PERSON)], boxes });
    }
    this.steps += STEPS_PER_STATE * states.length;
    return states;
  }

  private prepare(plan: FloorPlan): void {
    this.floor = plan.floor();
    const spots = plan.ground.map(() => NONE);
    this.floor.forEach((cell, spot) => (spots[cell] = spot));
    this.neighbours = [];
    for (const cell of this.floor) {
      for (const offset of plan.offsets) this.neighbours.push(spots[cell + offset]);
    }

    const targets = plan.targets.map((cell) => spots[cell]);
    this.arrangements.reset(this.floor.length, targets);
    this.nodeCount = 0;
    this.floor.forEach((_, spot) => this.visit(WON, spot, NONE));
    this.layers = [0, this.nodeCount];
  }

  private expand(node: number): void {
    const { neighbours, arrangements } = this;
    const arrangement = this.read(node, ARRANGEMENT);
    const person = this.read(node, PERSON);
    for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
      const ahead = neighbours[DIRECTION_COUNT * person + direction];
      if (ahead === NONE || arrangements.hasBox(arrangement, ahead)) continue;
      this.visit(arrangement, ahead, node);
      const behind = neighbours[DIRECTION_COUNT * person + ((direction + 2) % DIRECTION_COUNT)];
      if (behind === NONE || !arrangements.hasBox(arrangement, behind)) continue;
      this.visit(arrangements.pull(arrangement, behind, person, direction), ahead, node);
    }
  }

  private visit(arrangement: number, person: number, parent: number): void {
    if (!this.arrangements.enter(arrangement, person)) return;
    const at = FIELDS * this.nodeCount++;
    if (at === this.nodes.length) this.grow();
    this.nodes[at + ARRANGEMENT] = arrangement;
    this.nodes[at + PERSON] = person;
    this.nodes[at + PARENT] = parent;
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.nodes.length);
    larger.set(this.nodes);
    this.nodes = larger;
  }

  private read(node: number, field: number): number {
    return this.nodes[FIELDS * node + field];
  }
}
