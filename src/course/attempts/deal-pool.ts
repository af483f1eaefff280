import type { Position } from '../../engine/position';
import { BoxedIn } from '../../games/boxed-in/rules/position';
import { Chaser } from '../../games/chaser/rules/position';
import { ErrorCode, Refusal, unavailable } from '../../platform/errors';
import type { Workers } from '../../platform/workers/workers';
import type { ChaseTask } from '../assignments/assignment';
import { TaskType } from '../assignments/document';
import type { GeneratedTask, PreparedTask } from '../assignments/prepared';
import type { Deal } from './jobs';

type RandomTask = GeneratedTask | ChaseTask;

export interface DealtGame {
  readonly task: string;
  readonly start: Position;
  readonly par: number | null;
}

const MAX_STOCK = 2_000;
const STOCK_BYTES = 16 * 1024 * 1024;
const TRIES = 3;
/** Restocking waits for a lull, or it would double the dealing in the middle of a rush. */
const LULL_MS = 2_000;

function isRandom(task: PreparedTask): task is RandomTask {
  return !('room' in task);
}

/** Tasks with the same key can use each other's deals. */
function keyOf(task: RandomTask): string {
  return JSON.stringify(task.type === TaskType.Chase ? [task.games, task.settings] : task.generate);
}

/** Deals an attempt's games. It keeps a stock in memory, so that a whole class can start in the same minute. */
export class DealPool {
  private stock = new Map<string, Deal[][]>();
  private dealtAt = -Infinity;

  constructor(private readonly workers: Workers) {}

  async deal(tasks: readonly PreparedTask[]): Promise<DealtGame[]> {
    this.dealtAt = performance.now();
    return (await Promise.all(tasks.map((task) => this.dealTask(task)))).flat();
  }

  /** Adds one deal to the emptiest shelf that `tasks` need, and says whether there was any such work to do. */
  async restock(tasks: readonly PreparedTask[], students: number): Promise<boolean> {
    if (performance.now() - this.dealtAt < LULL_MS) return false;
    const wanted = new Map(tasks.filter(isRandom).map((task) => [keyOf(task), task]));
    this.stock = new Map([...wanted.keys()].map((key) => [key, this.stock.get(key) ?? []]));
    const isShort = (shelf: Deal[][]): boolean => {
      const bytesEach = shelf.at(0)?.reduce((sum, { deal }) => sum + deal.length, 0) ?? 0;
      return (
        shelf.length < Math.min(students, MAX_STOCK) && shelf.length * bytesEach < STOCK_BYTES / wanted.size
      );
    };
    const short = [...this.stock].filter(([, shelf]) => isShort(shelf));
    const [key, shelf] = short.sort(([, a], [, b]) => a.length - b.length).at(0) ?? [];
    const task = key === undefined ? undefined : wanted.get(key);
    if (!task || !shelf) return false;
    shelf.push(await this.makeDeals(task));
    return true;
  }

  private async dealTask(task: PreparedTask): Promise<DealtGame[]> {
    if (!isRandom(task)) return [{ task: task.id, start: BoxedIn.fromRoom(task.room), par: task.par }];
    const deals = this.stock.get(keyOf(task))?.pop() ?? (await this.makeDeals(task));
    const game = task.type === TaskType.Chase ? Chaser : BoxedIn;
    return deals.map(({ deal, par }) => ({ task: task.id, start: game.loadDeal(deal), par }));
  }

  /** The upload showed that the task can be dealt, so a failure here is only bad luck. */
  private async makeDeals(task: RandomTask): Promise<Deal[]> {
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        return await this.workers.deals.run('deal', task);
      } catch (error) {
        if (!(error instanceof Refusal && error.code === ErrorCode.InvalidInput)) throw error;
      }
    }
    throw unavailable(`No fair deal turned up for the task "${task.id}". No attempt was used; try again.`);
  }
}
