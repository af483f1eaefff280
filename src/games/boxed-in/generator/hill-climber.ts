import type { Size } from '../../../engine/grid';
import type { Rng } from '../../../engine/random';
import type { FloorPlan } from './floor-plan';
import { LayoutMutator } from './layout-mutator';
import { choosePuzzle, parOf, type Puzzle } from './puzzle';
import { ReverseSearch } from './reverse-search';
import type { GeneratorSettings } from './settings';

/** The steps of work after which the best puzzle so far is taken, by how good it is. */
const BUDGET = { tooShort: 30_000_000, tooEasy: 10_000_000, good: 1_500_000 } as const;
/** Small rooms are cheap to try but soon exhausted, so trials are limited too. */
const MAX_TRIALS = { tooEasy: 2_000, good: 20 } as const;
/** Further trials would only lead every seed to a tiny room's one best puzzle. */
const CELLS_PER_TRIAL = 3;

const NODES_PER_SEARCH = 200_000;
const STALLED_DRAFTS = 150;
const MAX_SIDE = 30;

/** Improves one plan by small changes until that stops paying, and then starts on another. */
export class HillClimber {
  private readonly mutator: LayoutMutator;
  private readonly search = new ReverseSearch();
  private best: Puzzle | undefined;
  private trials = 0;

  constructor(
    private readonly settings: GeneratorSettings,
    rng: Rng,
  ) {
    this.mutator = new LayoutMutator(workingSize(settings), settings.boxes, rng);
  }

  /** The best puzzle found. It may be too short, but is never too long. */
  run(): Puzzle | undefined {
    while (!this.isDone()) {
      const plan = this.mutator.draw();
      if (plan) this.improve(plan);
    }
    return this.best;
  }

  private improve(start: FloorPlan): void {
    const maxStalled = STALLED_DRAFTS + 2 * start.ground.length;
    let current = this.evaluate(start);
    for (let stalled = 0; stalled < maxStalled && !this.isDone(); stalled++) {
      const path = current.solution.map(({ person }) => person);
      const plan = this.mutator.mutate(current.plan, path);
      if (!plan) continue;
      const puzzle = this.evaluate(plan);
      const gain = this.compare(puzzle, current);
      if (gain > 0) stalled = 0;
      if (gain >= 0) current = puzzle;
    }
  }

  private evaluate(plan: FloorPlan): Puzzle {
    this.search.run(plan, this.settings.maxMoves, NODES_PER_SEARCH);
    const puzzle = choosePuzzle(plan, this.search, this.settings.minMoves);
    if (!this.best || this.compare(puzzle, this.best) > 0) this.best = puzzle;
    this.trials++;
    return puzzle;
  }

  /** Above zero if `a` is the better. Length comes first, then boxes off the targets, then difficulty. */
  private compare(a: Puzzle, b: Puzzle): number {
    if (this.isLongEnough(a) !== this.isLongEnough(b)) return this.isLongEnough(a) ? 1 : -1;
    if (this.isLongEnough(a)) return a.offTarget - b.offTarget || a.difficulty - b.difficulty;
    return this.progress(a) - this.progress(b);
  }

  /** For puzzles that are too short. A plan that is cheap to search leaves more trials to lengthen it. */
  private progress(puzzle: Puzzle): number {
    const { offTarget, runs, searched } = puzzle;
    const doublings = 32 - Math.clz32(searched);
    const scale = Math.max(1, this.settings.minMoves >> 4);
    return 4 * parOf(puzzle) + runs + scale * (8 * offTarget - 4 * Math.max(0, doublings - 12));
  }

  private isLongEnough(puzzle: Puzzle): boolean {
    return parOf(puzzle) >= this.settings.minMoves;
  }

  private isDone(): boolean {
    const steps = this.mutator.steps + this.search.steps;
    const { best, trials } = this;
    if (!best || !this.isLongEnough(best)) return steps >= BUDGET.tooShort;
    if (isTooEasy(best)) return steps >= BUDGET.tooEasy || trials >= MAX_TRIALS.tooEasy;
    const inside = (best.plan.rows - 2) * (best.plan.cols - 2);
    return steps >= BUDGET.good || trials >= Math.min(MAX_TRIALS.good, inside / CELLS_PER_TRIAL);
  }
}

/** A box starts on a target, or the moves are mostly walking and pushing straight on. */
function isTooEasy(puzzle: Puzzle): boolean {
  const boxes = puzzle.plan.targets.length;
  return puzzle.offTarget < boxes || puzzle.runs < Math.min(3 * boxes + 1, Math.floor(parOf(puzzle) / 5));
}

/** A short level cannot make use of a huge room, so the rest of one stays solid wall. */
function workingSize({ rows, cols, boxes, maxMoves }: GeneratorSettings): Size {
  const side = Math.min(MAX_SIDE, 7 + boxes + Math.floor(maxMoves / 4));
  return { rows: Math.min(rows, side), cols: Math.min(cols, side) };
}
