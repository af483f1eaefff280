import { createContext, Script } from 'node:vm';
import { messageOf, Refusal } from '../../platform/errors';

// Only a script can be stopped in the middle of an endless loop.
const SCRIPT = new Script('work()');
const context = createContext();

/** Runs a module's code in this process, without `Math.random`. If it takes over `seconds`, `tooSlow` gives the error. */
export function guarded<T>(work: () => T, seconds: number, tooSlow: () => Error): T {
  const { random } = Math;
  Math.random = () => {
    throw new Error('it calls Math.random, which undo cannot repeat; use the random that it is given');
  };
  const results: T[] = [];
  context.work = () => results.push(work());
  try {
    SCRIPT.runInContext(context, { timeout: 1000 * seconds });
    return results[0];
  } catch (error) {
    throw error instanceof Refusal || !messageOf(error).includes('timed out') ? error : tooSlow();
  } finally {
    Math.random = random;
    context.work = undefined;
  }
}
