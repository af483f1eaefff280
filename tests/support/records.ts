import { randomUUID } from 'node:crypto';
import { storeOn } from '../../src/course/store';
import { openDatabase } from '../../src/platform/db/open';

/** Past 32 bits, as every real time is. */
export const NOW = 1_800_000_000_000;
export const AWKWARD_TEXT = `'; DROP TABLE games; -- $1 ? \\ "é" 🙂\n`;

/** One store for the enclosing `describe`. Its fields are filled in before the first test. */
export function useStore(newDatabase: () => Promise<string>) {
  const store = {} as ReturnType<typeof storeOn> & { db: Awaited<ReturnType<typeof openDatabase>> };
  beforeAll(async () => {
    const db = await openDatabase(await newDatabase());
    Object.assign(store, storeOn(db), { db });
  });
  afterAll(() => store.close?.());
  return store;
}

/** The store keeps deals and positions as text that it never reads. */
export function gameRecord(origin = {}) {
  const ids = { id: randomUUID(), watchId: randomUUID(), owner: null, attemptId: null };
  return {
    origin: {
      ...ids,
      kind: 'chaser',
      rulesVersion: 1,
      interval: 2,
      createdAt: NOW,
      deal: AWKWARD_TEXT,
      ...origin,
    },
    head: {
      version: 0,
      cursor: { step: 0, length: 0, tail: '' },
      keysSent: 0,
      closed: false,
      updatedAt: NOW,
    },
    saved: 'start',
  };
}

export function changeTo(version: number, { origin }, checkpoints = []) {
  const cursor = { step: 1, length: 2, tail: 'wa' };
  const head = { version, cursor, keysSent: 3, closed: false, updatedAt: NOW + version };
  return { record: { origin, head, saved: `at ${version}` }, action: 'moves', input: 'waz', checkpoints };
}

export function receipt(createdAt = NOW) {
  return { id: randomUUID(), fingerprint: 'request', result: { text: AWKWARD_TEXT }, createdAt };
}
