import { setTimeout } from 'node:timers/promises';
import { unavailable } from '../errors';
import { resume } from '../fairness/scheduler';

/** The store refused a change because another got in first. Nothing was written. */
export class Conflict extends Error {}

const MAX_TRIES = 100;
const MAX_PAUSE_MS = 20;

/** Runs read-decide-write work again, on fresh reads, for as long as another process gets in first. */
export async function retryConflicts<T>(work: () => Promise<T>): Promise<T> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      if (tries > 0) await resume(setTimeout(Math.random() * Math.min(2 * tries, MAX_PAUSE_MS)));
    }
  }
  throw unavailable('Too many requests are changing the same thing at once. Try again.');
}
