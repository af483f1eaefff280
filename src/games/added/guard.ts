import { createContext, Script } from 'node:vm';
import { messageOf, Refusal } from '../../platform/errors';

export const GUARD_SECONDS = 10;

// Only a script can be stopped in the middle of an endless loop.
const SCRIPT = new Script('work()');
const context = createContext();

/** Runs a module's code in this process, without `Math.random`. If it takes too long, `tooSlow` gives the error. */
export function guarded<T>(work: () => T, tooSlow: () => Error): T {
  const { random } = Math;
  Math.random = () => {
    throw new Error('it calls Math.random, which gridref cannot repeat; use the random that it is given');
  };
  const results: T[] = [];
  context.work = () => results.push(work());
  try {
    SCRIPT.runInContext(context, { timeout: 1000 * GUARD_SECONDS });
    return results[0];
  } catch (error) {
    throw error instanceof Refusal || !messageOf(error).includes('timed out') ? error : tooSlow();
  } finally {
    Math.random = random;
    context.work = undefined;
  }
}
