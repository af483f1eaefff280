import type { FloorPlan } from './floor-plan';
import type { SolutionState, ReverseSearch } from './reverse-search';

/** How many starts of one plan are scored. */
const STARTS_SCORED = 8;
/** A longer walk to the first push only pads the par. */
const MAX_FIRST_WALK = 6;

/** A plan with a start, and a shortest solution from it. */
export interface Puzzle {
  readonly plan: FloorPlan;
  readonly solution: readonly SolutionState[];
  /** The boxes that start off the targets. */
  readonly offTarget: number;
  /** The straight runs of pushes in the solution. */
  readonly runs: number;
  /** How much thought it takes. */
  readonly difficulty: number;
  /** The positions that were searched to find it. */
  readonly searched: number;
}

export function parOf({ solution }: Puzzle): number {
  return solution.length - 1;
}

/** The best start that `search` met: of `minMoves` or more if it met any, and otherwise the deepest. */
export function choosePuzzle(plan: FloorPlan, search: ReverseSearch, minMoves: number): Puzzle {
  const starts = mostPromisingStarts(search, Math.min(search.depth, minMoves));
  const stride = Math.ceil(starts.length / STARTS_SCORED);
  return starts
    .filter((_, index) => index % stride === 0)
    .map((node) => scoreStart(plan, search, node))
    .reduce((best, puzzle) => (puzzle.difficulty > best.difficulty ? puzzle : best));
}

/** Of the starts with most boxes off the targets, those with most runs of pushes, deepest first. */
function mostPromisingStarts(search: ReverseSearch, minDepth: number): number[] {
  const { layers, depth } = search;
  let starts: number[] = [];
  let best = 0;
  for (let node = layers[depth + 1] - 1; node >= layers[minDepth]; node--) {
    const rank = search.offTargetAt(node) * (depth + 1) + search.runsAt(node);
    if (rank > best) [starts, best] = [[], rank];
    if (rank === best) starts.push(node);
  }
  return starts;
}

/** Turning a box and changing between boxes take thought. Walking and pushing straight on do not. */
function scoreStart(plan: FloorPlan, search: ReverseSearch, start: number): Puzzle {
  const solution = search.solution(start);
  let runs = 0;
  let changes = 0;
  let lastBox = 0;
  let lastOffset = 0;
  for (let move = 1; move < solution.length; move++) {
    const { person, boxes } = solution[move];
    if (boxes === solution[move - 1].boxes) continue;
    const offset = person - solution[move - 1].person;
    if (person !== lastBox) changes++;
    if (person !== lastBox || offset !== lastOffset) runs++;
    [lastBox, lastOffset] = [person + offset, offset];
  }
  const visited = new Set(solution.map(({ person }) => person)).size;
  const approach = solution.findIndex(({ boxes }) => boxes !== solution[0].boxes);
  const padding = Math.max(0, approach - MAX_FIRST_WALK);
  const difficulty = 4 * runs + 3 * changes + visited - 2 * padding;
  return {
    plan,
    solution,
    offTarget: search.offTargetAt(start),
    runs,
    difficulty,
    searched: search.nodeCount,
  };
}
