import { randomBytes } from 'node:crypto';
import type { RandomSeed } from '../../engine/random';
import { generateLevel } from '../../games/boxed-in/generator/generate';
import { BoxedIn } from '../../games/boxed-in/rules/position';
import { solveJob } from '../../games/boxed-in/solver/solve-job';
import { findFairDeal, playOut } from '../../games/chaser/player/fair-deal';
import { nearestMove } from '../../games/chaser/player/nearest';
import type { ChaserSettings } from '../../games/chaser/rules/deal';
import type { Chaser } from '../../games/chaser/rules/position';
import { ErrorCode, Refusal } from '../../platform/errors';
import { serveJobs } from '../../platform/workers/jobs';
import type { ChaseTask } from '../assignments/assignment';
import { TaskType } from '../assignments/document';
import type { GeneratedTask } from '../assignments/prepared';
import type { GameResult } from './game-result';
import { resultOf, scoreOf } from './score';

/** One graded game, ready to start. */
export interface Deal {
  readonly deal: string;
  readonly par: number | null;
}

/** What plain chase-the-nearest makes of a task. */
export interface Baseline {
  /** The marks that it earns, on average. */
  score: number;
  /** The share of games that it wins, from 0 to 1. */
  winRate: number;
  /**
   * The number of deals that it was tried on.
   * @isInt
   */
  games: number;
}

const TRIAL_GAMES = { least: 3, most: 500 };
const TRIAL_MS = 500;

function secretChance(): RandomSeed {
  return { secret: randomBytes(32).toString('hex') };
}

function fairDeal(settings: ChaserSettings): Chaser {
  const start = findFairDeal(settings, secretChance);
  if (start) return start;
  const advice = 'give more energy, or fewer obstacles or targets';
  throw new Refusal(
    ErrorCode.InvalidInput,
    `no deal turns up that can be won with these settings; ${advice}`,
  );
}

function deal(task: GeneratedTask | ChaseTask): Deal[] {
  if (task.type === TaskType.Chase) {
    return Array.from({ length: task.games }, () => ({
      deal: fairDeal(task.settings).saveDeal(),
      par: null,
    }));
  }
  const { room, par } = generateLevel(task.generate, secretChance());
  return [{ deal: BoxedIn.fromRoom(room).saveDeal(), par }];
}

function baseline(task: ChaseTask): Baseline {
  const until = performance.now() + TRIAL_MS;
  const endings: GameResult[] = [];
  while (endings.length < (performance.now() < until ? TRIAL_GAMES.most : TRIAL_GAMES.least)) {
    const start = fairDeal(task.settings);
    const { status, state } = playOut(start, nearestMove);
    endings.push({ status, turn: 0, targets: start.state.targets.length, targetsLeft: state.targets.length });
  }
  const result = resultOf(endings, null);
  const winRate = Math.round((100 * result.wins) / result.games) / 100;
  return { score: scoreOf(task, result), winRate, games: result.games };
}

const jobs = { deal, baseline, solve: solveJob };

export type DealJobs = typeof jobs;
export const run = serveJobs(jobs);
