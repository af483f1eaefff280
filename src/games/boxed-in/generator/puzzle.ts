import type { Plan } from './plan';
import type { Moment, Retreat } from './retreat';

/** How many starts of one plan are judged. */
const SHORTLIST = 8;
/** A longer walk to the first push only pads the par. */
const LONGEST_APPROACH = 6;

/** A plan with a start, and a shortest solution from it. */
export interface Puzzle {
  readonly plan: Plan;
  readonly solution: readonly Moment[];
  /** The boxes that start off the targets. */
  readonly strays: number;
  /** The straight runs of pushes in the solution. */
  readonly runs: number;
  /** How much thought it takes. */
  readonly interest: number;
  /** The positions that were searched to find it. */
  readonly searched: number;
}

export function parOf({ solution }: Puzzle): number {
  return solution.length - 1;
}

/** The best start that `retreat` met: of `minMoves` or more if it met any, and otherwise the deepest. */
export function choosePuzzle(plan: Plan, retreat: Retreat, minMoves: number): Puzzle {
  const starts = mostPromisingStarts(retreat, Math.min(retreat.depth, minMoves));
  const stride = Math.ceil(starts.length / SHORTLIST);
  return starts
    .filter((_, index) => index % stride === 0)
    .map((node) => judge(plan, retreat, node))
    .reduce((best, puzzle) => (puzzle.interest > best.interest ? puzzle : best));
}

/** Of the starts with most boxes off the targets, those with most runs of pushes, deepest first. */
function mostPromisingStarts(retreat: Retreat, minDepth: number): number[] {
  const { layers, depth } = retreat;
  let starts: number[] = [];
  let best = 0;
  for (let node = layers[depth + 1] - 1; node >= layers[minDepth]; node--) {
    const promise = retreat.straysAt(node) * (depth + 1) + retreat.runsAt(node);
    if (promise > best) [starts, best] = [[], promise];
    if (promise === best) starts.push(node);
  }
  return starts;
}

/** Turning a box and changing between boxes take thought. Walking and pushing straight on do not. */
function judge(plan: Plan, retreat: Retreat, start: number): Puzzle {
  const solution = retreat.solution(start);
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
  const trodden = new Set(solution.map(({ person }) => person)).size;
  const approach = solution.findIndex(({ boxes }) => boxes !== solution[0].boxes);
  const padding = Math.max(0, approach - LONGEST_APPROACH);
  const interest = 4 * runs + 3 * changes + trodden - 2 * padding;
  return { plan, solution, strays: retreat.straysAt(start), runs, interest, searched: retreat.nodeCount };
}
