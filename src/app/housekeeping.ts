import { setTimeout as sleep } from 'node:timers/promises';
import type { PreparedTask } from '../course/assignments/prepared';
import { AssignmentStatus, termsOf } from '../course/assignments/terms';
import { KEY_LIFETIME_MS } from '../platform/idempotency/keys';
import type { Services } from './services';

const PAUSE_MS = { deadlines: 1_000, receipts: 60_000, stock: 2_000 };
const RECEIPT_BATCH = 1_000;
/** How long the stock is filled before the assignments are read again. */
const RESTOCK_MS = 5_000;

/** The work that a server does between requests. Returns the function that stops it. */
export function startHousekeeping(
  services: Services,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;

  /** `work` says whether it has more to do at once. */
  const repeat = async (pauseMs: number, work: () => Promise<unknown>): Promise<void> => {
    while (!signal.aborted) {
      const hasMore = await work().catch(onError);
      await sleep(hasMore === true ? 0 : pauseMs, undefined, { signal }).catch(() => undefined);
    }
  };

  const restock = async (): Promise<boolean> => {
    const tasks = await tasksToStock(services);
    const students = await services.store.people.countStudents();
    const until = Date.now() + RESTOCK_MS;
    while (!signal.aborted && Date.now() < until) {
      if (!(await services.dealPool.restock(tasks, students))) return false;
    }
    return true;
  };

  const loops = Promise.all([
    repeat(PAUSE_MS.deadlines, () => services.scorer.scoreOverdue()),
    repeat(PAUSE_MS.receipts, () =>
      services.store.receipts.expire(Date.now() - KEY_LIFETIME_MS, RECEIPT_BATCH),
    ),
    repeat(PAUSE_MS.stock, restock),
  ]);
  return async () => {
    stop.abort();
    await loops;
  };
}

async function tasksToStock({ store }: Services): Promise<PreparedTask[]> {
  const assignments = await store.assignments.list(undefined, 0, Number.MAX_SAFE_INTEGER);
  return assignments
    .filter((each) => termsOf(each).status !== AssignmentStatus.Closed)
    .flatMap(({ tasks }) => tasks);
}
