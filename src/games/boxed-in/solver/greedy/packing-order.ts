import { Board } from '../board';
import { kindOf, RoundRobinQueue } from '../data-structures';
import { Reach } from '../reach';
import { FAR, MoveMode, type Routes } from '../routes';
import type { SearchContext } from '../search-context';
import { BoxMoves } from './box-moves';

/** Sets of cells to fill in turn, from none to all the targets. Each adds a box to the last, or moves one. */
export type PackingOrder = readonly (readonly number[])[];

/** Which of the boxes' first cells a box must be pulled to before it leaves the board. */
export enum StartCells {
  /** Any in the half that is furthest from the targets: the order then leans on no box that starts near. */
  Far,
  /** Each one once, the furthest first: the order then uses every way in that the boxes really have. */
  Each,
}

interface Stage {
  readonly boxes: readonly number[];
  readonly person: number;
  readonly unusedStartCells: readonly number[];
  /** Rises with each parking, and faster for an unlikely one. */
  readonly weight: number;
  readonly parent?: Stage;
}

const MAX_WORK = 1_500_000;
const PARKINGS_PER_BOX = 8;
const STAGE_BYTES = 150;

/**
 * Finds an order in which to fill the targets by emptying them: it pulls boxes back to where boxes began,
 * and takes each off the board there. When none can get to one, it parks one somewhere else.
 * `backward` is the context for pulling. An order that is not found to its end is completed anyhow.
 */
export function findPackingOrder(
  forward: SearchContext,
  backward: SearchContext,
  startCells: StartCells,
): PackingOrder {
  const order: (readonly number[])[] = [];
  const emptiest = new PackingOrderSearch(forward, backward, startCells).run();
  for (let count = 0; count < emptiest.boxes.length; count++) order.push(emptiest.boxes.slice(0, count));
  for (let stage: Stage | undefined = emptiest; stage; stage = stage.parent) order.push(stage.boxes);
  return order;
}

class PackingOrderSearch {
  private readonly board: Board;
  private readonly reach: Reach;
  private readonly moves: BoxMoves;
  private readonly queue: RoundRobinQueue;
  private readonly stages: Stage[] = [];
  private readonly seen = new Set<string>();
  private readonly startCells: readonly number[];

  constructor(
    { maze, budget, nearest }: SearchContext,
    private readonly backward: SearchContext,
    private readonly choice: StartCells,
  ) {
    this.board = new Board(maze, maze.targets);
    this.reach = new Reach(maze, budget);
    this.moves = new BoxMoves(maze, budget, MoveMode.Pull, backward.isForbiddenSpot);
    this.queue = new RoundRobinQueue(budget);
    const startCells = maze.boxes
      .filter((box) => nearest[box] > 0 && nearest[box] < FAR)
      .sort((one, other) => nearest[other] - nearest[one]);
    this.startCells =
      choice === StartCells.Far ? startCells.slice(0, Math.ceil(startCells.length / 2)) : startCells;
  }

  /** Gives the stage with the fewest boxes that was reached. */
  run(): Stage {
    const { maze, budget } = this.backward;
    const end = budget.work + MAX_WORK;
    let emptiest: Stage = {
      boxes: maze.targets,
      person: maze.person,
      unusedStartCells: this.startCells,
      weight: 0,
    };
    for (const person of this.reach.regionsOf(this.board.cells)) this.enqueue({ ...emptiest, person }, 0, 0);
    let stage = this.nextStage();
    while (stage && emptiest.boxes.length > 0 && budget.work < end) {
      if (stage.boxes.length < emptiest.boxes.length) emptiest = stage;
      stage = this.expand(stage) ?? this.nextStage();
    }
    return emptiest;
  }

  private nextStage(): Stage | undefined {
    return this.queue.size > 0 ? this.stages[this.queue.pop()] : undefined;
  }

  /** Gives the stage with one box fewer, if there is one. If not, it queues parkings. */
  private expand(stage: Stage): Stage | undefined {
    const { board, reach, moves } = this;
    board.setUp(stage.boxes, stage.person);
    const key = String.fromCharCode(reach.explore(board.cells, stage.person), ...stage.boxes.toSorted());
    if (this.seen.has(key)) return undefined;
    this.seen.add(key);
    const movable = stage.boxes.filter((box) => moves.canShift(board, reach, box));
    const emptier = this.removeOneBox(stage, movable);
    if (emptier) return emptier;
    this.queue.rotate();
    for (const box of movable) this.park(stage, box, moves.explore(board, box));
    return undefined;
  }

  /** Takes the box that is nearest a start cell. One that starts on its target stays as long as it can. */
  private removeOneBox(stage: Stage, movable: readonly number[]): Stage | undefined {
    const startCells =
      this.choice === StartCells.Each && stage.unusedStartCells.length > 0
        ? stage.unusedStartCells
        : this.startCells;
    let best: { box: number; startCell: number; cost: number } | undefined;
    for (const box of movable) {
      const routes = this.moves.explore(this.board, box);
      const startCell = startCells.find((cell) => routes.distanceTo(cell) < FAR);
      if (startCell === undefined) continue;
      const distance = Math.min(...this.startCells.map((cell) => routes.distanceTo(cell)));
      const cost = distance + FAR * this.backward.isGoal[box];
      if (!best || cost < best.cost) best = { box, startCell, cost };
    }
    if (!best) return undefined;
    const unusedStartCells = without(startCells, best.startCell);
    return { ...stage, boxes: without(stage.boxes, best.box), unusedStartCells, parent: stage };
  }

  /** Queues the places for `box` that split the floor least, off the targets and near by if possible. */
  private park(stage: Stage, box: number, routes: Routes): void {
    const { isTarget } = this.backward.maze;
    const { regions, distances } = routes;
    const kind = kindOf(stage.boxes.length, this.board.countOn(isTarget), regions.countWith(box));
    const costOf = (spot: number): number =>
      256 * regions.countWith(spot >> 2) + 128 * isTarget[spot >> 2] + Math.min(distances[spot], 127);
    const spots = [...routes.arrivals.subarray(1, routes.count)].sort(
      (one, other) => costOf(one) - costOf(other),
    );
    this.backward.budget.spend(8 * spots.length);
    spots.slice(0, PARKINGS_PER_BOX).forEach((spot, rank) => {
      const boxes = [...without(stage.boxes, box), spot >> 2];
      const weight = stage.weight + 1 + rank;
      this.enqueue(
        { ...stage, boxes, person: routes.personAt(spot), weight, parent: stage },
        kind,
        costOf(spot),
      );
    });
  }

  private enqueue(stage: Stage, kind: number, tieBreak: number): void {
    const { budget } = this.backward;
    budget.reserve(STAGE_BYTES + 8 * stage.boxes.length);
    budget.spend(10 + stage.boxes.length);
    this.queue.push(kind, this.stages.push(stage) - 1, stage.weight, tieBreak);
  }
}

function without(cells: readonly number[], unwanted: number): number[] {
  return cells.filter((cell) => cell !== unwanted);
}
