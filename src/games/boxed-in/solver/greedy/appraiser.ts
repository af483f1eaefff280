import { type Board, BOX, FREE } from '../board';
import { Corrals } from '../pruning/corral';
import { Freeze } from '../pruning/freeze';
import type { Reach } from '../reach';
import { Gait } from '../routes';
import type { Terrain } from '../terrain';
import { kindOf } from './agenda';
import { BoxMoves } from './box-moves';
import { passagesClosed } from './clutter';
import type { Guide } from './guide';
import { type Move, Shortlist } from './shortlist';

/** What each feature adds to a score. They are far enough apart to act almost as an order of priority. */
const WEIGHT = { progress: -4000, stray: 2000, region: 1000, passage: 200, hindrance: 20, area: -2 };
const LONGEST_DISTANCE = 60;
const HINDRANCE_PER_KIND = 8;

/** Each advisor recommends the best move that improves its own feature and spoils none that comes before. */
enum Advisor {
  Progress,
  Regions,
  Strays,
  Passages,
  Hindrance,
}
const ADVISORS = 5;

export interface Appraisal {
  /** The position's place in feature space: its progress, its number of regions and its hindrance. */
  readonly kind: number;
  readonly advised: readonly Move[];
  /** The best of all the moves, in order. */
  readonly ranked: readonly Move[];
}

/** Finds the whole-box moves of a position, and scores each by the features of where it leads. */
export class Appraiser {
  private readonly moves: BoxMoves;
  private readonly corrals: Corrals;
  private readonly freeze: Freeze;
  private progress = 0;
  private regions = 0;
  /** The score of the position itself, but for its area and the features that make its kind. */
  private base = 0;
  private advice: (Move | undefined)[] = [];

  constructor(
    private readonly terrain: Terrain,
    private readonly guide: Guide,
    private readonly hindrance: Int32Array,
  ) {
    this.moves = new BoxMoves(terrain.maze, terrain.budget, terrain.gait, terrain.isForbiddenSpot);
    this.corrals = new Corrals(terrain);
    this.freeze = new Freeze(terrain);
  }

  /** Ranks up to `length` moves. In haste, it stops at the first box off the goals that makes progress. */
  appraise(board: Board, reach: Reach, length: number, inHaste: boolean): Appraisal {
    const shortlist = new Shortlist(length);
    if (this.terrain.gait === Gait.Push) this.corrals.focus(board, reach);
    this.progress = this.guide.progressOf(board);
    this.base = this.scoreOfBoxes(board);
    this.advice = new Array<Move | undefined>(ADVISORS);
    for (let index = 0; index < board.count; index++) {
      const box = board.boxes[index];
      if (inHaste && (this.terrain.isGoal[box] || this.advice[Advisor.Progress])) continue;
      if (this.corrals.allows(box) && this.moves.canShift(board, reach, box)) {
        this.scoreMoves(board, index, shortlist);
      }
    }
    const advised = [...new Set(this.advice)].filter((move) => move !== undefined);
    const hindrance = Math.floor(
      board.boxes.reduce((sum, box) => sum + this.hindrance[box], 0) / HINDRANCE_PER_KIND,
    );
    return { kind: kindOf(this.progress, this.regions, hindrance), advised, ranked: shortlist.best };
  }

  private scoreOfBoxes({ boxes, cells }: Board): number {
    let score = 0;
    // Boxes are lifted as they are counted, so that a passage between two of them counts once.
    for (const box of boxes) {
      score += this.scoreOfCell(box) + WEIGHT.passage * passagesClosed(this.terrain.maze, cells, box);
      cells[box] = FREE;
    }
    for (const box of boxes) cells[box] = BOX;
    this.terrain.budget.spend(40 + 3 * boxes.length);
    return score;
  }

  private scoreOfCell(cell: number): number {
    const { guide, progress } = this;
    const distance = Math.min(guide.distancesAt(progress)[cell], LONGEST_DISTANCE);
    return WEIGHT.stray * guide.straysAt(progress)[cell] + WEIGHT.hindrance * this.hindrance[cell] + distance;
  }

  private scoreMoves(board: Board, index: number, shortlist: Shortlist): void {
    const { maze, budget } = this.terrain;
    const { cells } = board;
    const box = board.boxes[index];
    const { arrivals, count, regions } = this.moves.explore(board, box);
    const isStray = this.guide.straysAt(this.progress);
    const passagesBefore = passagesClosed(maze, cells, box);
    const rest = this.base - this.scoreOfCell(box);
    this.regions = regions.countWith(box);
    for (let arrival = 1; arrival < count; arrival++) {
      const spot = arrivals[arrival];
      const to = spot >> 2;
      cells[box] = FREE;
      const passages = passagesClosed(maze, cells, to) - passagesBefore;
      cells[box] = BOX;
      const progress = this.guide.progressAfter(box, to) - this.progress;
      const split = regions.countWith(to) - this.regions;
      const score =
        rest +
        (progress > 0 ? 0 : this.scoreOfCell(to)) +
        WEIGHT.progress * progress +
        WEIGHT.region * split +
        WEIGHT.passage * passages +
        WEIGHT.area * regions.areaWith(to, maze.next[spot]);
      const move = { from: arrivals[0], to: spot, score };
      if (score < shortlist.bar) shortlist.offer(move);
      if (progress > 0) this.advise(Advisor.Progress, move, board, index);
      if (progress !== 0 || split > 0) continue;
      if (split < 0) this.advise(Advisor.Regions, move, board, index);
      if (isStray[to] < isStray[box]) this.advise(Advisor.Strays, move, board, index);
      if (passages < 0) this.advise(Advisor.Passages, move, board, index);
      if (this.hindrance[to] < this.hindrance[box]) this.advise(Advisor.Hindrance, move, board, index);
    }
    budget.spend(4 * count);
  }

  private advise(advisor: Advisor, move: Move, board: Board, index: number): void {
    if (move.score >= (this.advice[advisor]?.score ?? Infinity)) return;
    board.moveBox(index, move.to >> 2);
    const isFatal = this.terrain.gait === Gait.Push && this.freeze.isFatal(board, move.to >> 2);
    board.moveBox(index, move.from >> 2);
    if (!isFatal) this.advice[advisor] = move;
  }
}
