import { setTimeout as sleep } from 'node:timers/promises';

/** A bound on hangs, not a measure. It is under jest's own, and under the time for which a search may run. */
const GIVE_UP_MS = 55_000;

/** Tries `check` until it stops throwing. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const giveUpAt = Date.now() + GIVE_UP_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
    }
    await sleep(20);
  }
}

export function times<T>(count: number, make: (index: number) => T | PromiseLike<T>) {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}

/** How often each status occurs. */
export function tally(responses: { status: number }[]) {
  const counts: Record<number, number> = {};
  for (const { status } of responses) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

export function expectUnavailable({ status, headers, body }) {
  expect({ status, code: body.code }).toEqual({ status: 503, code: 'unavailable' });
  expect(Number(headers['retry-after'])).toBeGreaterThanOrEqual(1);
}
