import { types } from 'node:util';
import { StaffFault } from '../../../autograder/verdict';
import { guarded } from '../guard';
import { ModuleFault } from '../rules';

/** Runs a module's code for a check. `subject` says what is running, and `place` where in a game it has come to. */
export function callModule<T>(subject: string, work: () => T, place: () => string, seconds = 10): T {
  const tooSlow = (): Error =>
    new StaffFault(`${subject} took over ${seconds} s. Look for a loop that never ends.`, place());
  try {
    return guarded(work, seconds, tooSlow);
  } catch (error) {
    throw error instanceof ModuleFault ? new StaffFault(error.fault, place()) : error;
  }
}

/** Nothing waits for a promise, so one that was rejected would end the process with no word of the cause. */
export function refusePromise(answer: unknown): void {
  if (!types.isPromise(answer)) return;
  answer.catch(() => undefined);
  throw new Error('it returned a promise; it may not be async');
}
