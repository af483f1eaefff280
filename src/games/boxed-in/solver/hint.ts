import type { Point } from '../../../engine/grid';
import { type Hint, SolveStatus } from '../../../engine/hint';
import { DIRECTIONS } from '../../../engine/keys';
import type { Room } from '../rules/room';
import { Playback } from './playback';
import { Optimize, type Solution } from './solution';
import { solve } from './solve';
import { firstStuckTurn, stuckBoxes } from './stuck';

/** What to do next in a game of any kind. */
export interface BoxedInHint extends Hint {
  /** For a lost position in Boxed In, the boxes that can never get to a target. It may be lost with none stuck. */
  stuckBoxes?: Point[];
}

/** The work that a search for the fewest moves may do for each millisecond of the limit: about a sixth. */
const OPTIMAL_WORK_PER_MS = 6_000;
const MAX_OPTIMAL_WORK = 12_000_000;

/** Plans are also made from the last turn that is a multiple of each of these. */
const ANCHOR_SPACINGS = [2 ** 20, 2 ** 12, 2 ** 8, 2 ** 4];

/** The next key for the position that the logged `line` leads to from `start`. */
export function hintBoxedIn(start: Room, line: string, timeLimitMs: number): BoxedInHint {
  return new HintSearch(start, line, timeLimitMs).hint();
}

class HintSearch {
  private readonly deadline: number;
  private readonly playback: Playback;

  constructor(
    private readonly start: Room,
    private readonly line: string,
    private readonly timeLimitMs: number,
  ) {
    this.deadline = performance.now() + timeLimitMs;
    this.playback = new Playback(start, line);
  }

  hint(): BoxedInHint {
    const turn = this.line.length;
    const { status, keys, optimal } = this.planFrom(turn, 1);
    if (status === SolveStatus.Unsolvable) return this.explainLoss();
    if (keys === null) return { status, key: null };
    // A position is new only once, so taking a shortest way from new ones cannot make a cycle.
    const isSafe = keys === '' || (optimal && !this.playback.endsInRepeat());
    const way = isSafe ? keys : (this.planUnderWay() ?? keys);
    return { status, key: DIRECTIONS.find((key) => way.startsWith(key)) ?? null, movesLeft: way.length };
  }

  /** The same turn always gives the same plan, as only work, not time, decides which search makes it. */
  private planFrom(turn: number, shareOfTime: number): Solution {
    const room = this.playback.roomAt(turn);
    const workLimit = Math.min(this.timeLimitMs * OPTIMAL_WORK_PER_MS, MAX_OPTIMAL_WORK);
    const shortest = solve(room, { optimize: Optimize.Moves, timeLimitMs: this.timeLeft(1), workLimit });
    if (shortest.status !== SolveStatus.GaveUp) return shortest;
    return solve(room, { optimize: Optimize.Any, timeLimitMs: this.timeLeft(shareOfTime) });
  }

  /**
   * The rest of the oldest plan that the line has kept to since its anchor. A fresh plan for each hint
   * could undo the last one for ever; this way a plan gives way only to one that is held far longer.
   */
  private planUnderWay(): string | undefined {
    const { length } = this.line;
    for (const anchor of new Set(ANCHOR_SPACINGS.map((spacing) => length - (length % spacing)))) {
      if (anchor === length) break;
      const { keys } = this.planFrom(anchor, 2 / 3);
      if (keys?.startsWith(this.line.slice(anchor).toLowerCase())) return keys.slice(length - anchor);
    }
    return undefined;
  }

  private explainLoss(): BoxedInHint {
    const { length } = this.line;
    const stuck = stuckBoxes(this.playback.roomAt(length));
    const hint = { status: SolveStatus.Unsolvable, key: null, stuckBoxes: stuck };
    const turn = this.lastWinnableTurn(firstStuckTurn(this.start, this.line)?.turn ?? length);
    return turn === undefined ? hint : { ...hint, undos: length - turn };
  }

  /** Only a push can lose a game, and it stays lost. Strides back over the pushes, then halves. */
  private lastWinnableTurn(lostTurn: number): number | undefined {
    const beforePushes: number[] = [];
    for (let turn = 0; turn < lostTurn; turn++) if (this.line[turn] < 'a') beforePushes.push(turn);
    let [winnable, lost] = [-1, beforePushes.length];
    for (let stride = 1; lost - winnable > 1; stride *= 2) {
      const probe = Math.max(lost - stride, (winnable + lost) >> 1);
      const room = this.playback.roomAt(beforePushes[probe]);
      const { status } = solve(room, { optimize: Optimize.Any, timeLimitMs: this.timeLeft(1) });
      if (status === SolveStatus.GaveUp || this.timeLeft(1) < 0) return undefined;
      if (status === SolveStatus.Solved) winnable = probe;
      else lost = probe;
    }
    return winnable < 0 ? undefined : beforePushes[winnable];
  }

  private timeLeft(share: number): number {
    return share * (this.deadline - performance.now());
  }
}
