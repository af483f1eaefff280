import { type Board, BOX, FREE } from '../board';
import { kindOf } from '../data-structures';
import { Corrals } from '../pruning/corral';
import { FreezeDeadlocks } from '../pruning/freeze';
import type { Reach } from '../reach';
import { MoveMode } from '../routes';
import type { SearchContext } from '../search-context';
import { BoxMoves } from './box-moves';
import { passagesClosed } from './obstruction';
import type { ProgressMeasure } from './progress';
import type { BoxMove } from './search-tree';

/** What each feature adds to a score. They are far enough apart to act almost as an order of priority. */
const WEIGHT = { progress: -4000, outOfPlan: 2000, region: 1000, passage: 200, obstruction: 20, area: -2 };
const MAX_DISTANCE = 60;
const OBSTRUCTION_PER_KIND = 8;

/** As in FESS, each advisor picks the best move that improves its feature and spoils no earlier one. */
enum Advisor {
  Progress,
  Regions,
  OutOfPlan,
  Passages,
  Obstruction,
}
const ADVISORS = 5;

export interface RankedMoves {
  /** The position's place in feature space: its progress, its number of regions and its obstruction. */
  readonly kind: number;
  readonly advised: readonly Move[];
  /** The best of all the moves, in order. */
  readonly ranked: readonly Move[];
}

/** Finds the whole-box moves of a position, and scores each by the features of where it leads. */
export class MoveScorer {
  private readonly moves: BoxMoves;
  private readonly corrals: Corrals;
  private readonly freeze: FreezeDeadlocks;
  private progress = 0;
  private regions = 0;
  /** The score of the position itself, but for its area and the features that make its kind. */
  private base = 0;
  private advice: (Move | undefined)[] = [];

  constructor(
    private readonly context: SearchContext,
    private readonly measure: ProgressMeasure,
    private readonly obstruction: Int32Array,
  ) {
    this.moves = new BoxMoves(context.maze, context.budget, context.mode, context.isForbiddenSpot);
    this.corrals = new Corrals(context);
    this.freeze = new FreezeDeadlocks(context);
  }

  /** Ranks up to `length` moves. A quick ranking stops at the first box off the goals that makes progress. */
  rankMoves(board: Board, reach: Reach, length: number, isQuick: boolean): RankedMoves {
    const bestMoves = new BestMoves(length);
    if (this.context.mode === MoveMode.Push) this.corrals.focus(board, reach);
    this.progress = this.measure.progressOf(board);
    this.base = this.scoreOfBoxes(board);
    this.advice = new Array<Move | undefined>(ADVISORS);
    for (let index = 0; index < board.count; index++) {
      const box = board.boxes[index];
      if (isQuick && (this.context.isGoal[box] || this.advice[Advisor.Progress])) continue;
      if (this.corrals.allows(box) && this.moves.canShift(board, reach, box)) {
        this.scoreMoves(board, index, bestMoves);
      }
    }
    const advised = [...new Set(this.advice)].filter((move) => move !== undefined);
    const obstruction = Math.floor(
      board.boxes.reduce((sum, box) => sum + this.obstruction[box], 0) / OBSTRUCTION_PER_KIND,
    );
    return { kind: kindOf(this.progress, this.regions, obstruction), advised, ranked: bestMoves.best };
  }

  private scoreOfBoxes({ boxes, cells }: Board): number {
    let score = 0;
    // Boxes are lifted as they are counted, so that a passage between two of them counts once.
    for (const box of boxes) {
      score += this.scoreOfCell(box) + WEIGHT.passage * passagesClosed(this.context.maze, cells, box);
      cells[box] = FREE;
    }
    for (const box of boxes) cells[box] = BOX;
    this.context.budget.spend(40 + 3 * boxes.length);
    return score;
  }

  private scoreOfCell(cell: number): number {
    const { measure, progress } = this;
    const distance = Math.min(measure.distancesAt(progress)[cell], MAX_DISTANCE);
    return (
      WEIGHT.outOfPlan * measure.outOfPlanAt(progress)[cell] +
      WEIGHT.obstruction * this.obstruction[cell] +
      distance
    );
  }

  private scoreMoves(board: Board, index: number, bestMoves: BestMoves): void {
    const { maze, budget } = this.context;
    const { cells } = board;
    const box = board.boxes[index];
    const { arrivals, count, regions } = this.moves.explore(board, box);
    const isOutOfPlan = this.measure.outOfPlanAt(this.progress);
    const passagesBefore = passagesClosed(maze, cells, box);
    const rest = this.base - this.scoreOfCell(box);
    this.regions = regions.countWith(box);
    for (let arrival = 1; arrival < count; arrival++) {
      const spot = arrivals[arrival];
      const to = spot >> 2;
      cells[box] = FREE;
      const passages = passagesClosed(maze, cells, to) - passagesBefore;
      cells[box] = BOX;
      const progress = this.measure.progressAfter(box, to) - this.progress;
      const split = regions.countWith(to) - this.regions;
      const score =
        rest +
        (progress > 0 ? 0 : this.scoreOfCell(to)) +
        WEIGHT.progress * progress +
        WEIGHT.region * split +
        WEIGHT.passage * passages +
        WEIGHT.area * regions.areaWith(to, maze.next[spot]);
      const move = { from: arrivals[0], to: spot, score };
      if (score < bestMoves.threshold) bestMoves.add(move);
      if (progress > 0) this.advise(Advisor.Progress, move, board, index);
      if (progress !== 0 || split > 0) continue;
      if (split < 0) this.advise(Advisor.Regions, move, board, index);
      if (isOutOfPlan[to] < isOutOfPlan[box]) this.advise(Advisor.OutOfPlan, move, board, index);
      if (passages < 0) this.advise(Advisor.Passages, move, board, index);
      if (this.obstruction[to] < this.obstruction[box]) this.advise(Advisor.Obstruction, move, board, index);
    }
    budget.spend(4 * count);
  }

  private advise(advisor: Advisor, move: Move, board: Board, index: number): void {
    if (move.score >= (this.advice[advisor]?.score ?? Infinity)) return;
    board.moveBox(index, move.to >> 2);
    const isDeadlock = this.context.mode === MoveMode.Push && this.freeze.isDeadlock(board, move.to >> 2);
    board.moveBox(index, move.from >> 2);
    if (!isDeadlock) this.advice[advisor] = move;
  }
}

export interface Move extends BoxMove {
  /** Lower is better. */
  readonly score: number;
}

/** Keeps the best few of any number of moves. Of equal ones the earlier wins. */
class BestMoves {
  /** A move has to score under this to be worth offering. */
  threshold = Infinity;
  private readonly moves: Move[] = [];

  constructor(private readonly length: number) {}

  /** The best first. */
  get best(): readonly Move[] {
    return this.moves;
  }

  add(move: Move): void {
    const { moves } = this;
    let place = Math.min(moves.length, this.length - 1);
    for (; place > 0 && moves[place - 1].score > move.score; place--) moves[place] = moves[place - 1];
    moves[place] = move;
    if (moves.length === this.length) this.threshold = moves[moves.length - 1].score;
  }
}
