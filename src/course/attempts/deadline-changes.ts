import { Conflict } from '../../platform/db/conflict';
import type { Statement } from '../../platform/db/database';
import { ErrorCode, Refusal } from '../../platform/errors';
import { resume } from '../../platform/fairness/scheduler';
import type { Store } from '../store';
import { type DeadlineScope, endOverdue, lockOpenAttempts, noneClosedEarly } from './store';

/**
 * Runs the changes that move deadlines in the order of their arrival. Each counts from the moment when it arrived,
 * however long its commit takes, so no attempt may be closed while a change that came before its deadline is under way.
 */
export class DeadlineChanges {
  private readonly underWay: { arrivedAt: number; done: Promise<unknown> }[] = [];

  constructor(private readonly store: Store) {}

  run<T>(change: (arrivedAt: number) => Promise<T>, arrivedAt = Date.now()): Promise<T> {
    const result = resume(this.underWay.at(-1)?.done ?? Promise.resolve())
      .then(() => change(arrivedAt))
      .finally(() => this.underWay.shift());
    this.underWay.push({ arrivedAt, done: result.catch(() => undefined) });
    return result;
  }

  /**
   * Commits `writes` after `locks`. An attempt that had run out by the arrival stays ended. Other processes do not
   * wait for this one, so if one of them has closed an attempt that the change would prolong, the change is refused.
   */
  async commit(
    arrivedAt: number,
    scope: DeadlineScope,
    { locks, writes }: Record<'locks' | 'writes', readonly Statement[]>,
  ): Promise<void> {
    const { db, attempts } = this.store;
    try {
      await db.commit([
        ...locks,
        ...(db.isShared ? [lockOpenAttempts(scope)] : []),
        endOverdue(arrivedAt, scope),
        ...writes,
        noneClosedEarly(arrivedAt, scope),
      ]);
    } catch (error) {
      if (!(error instanceof Conflict) || !(await attempts.hasRunOutSince(arrivedAt, scope))) throw error;
      throw new Refusal(
        ErrorCode.AttemptClosed,
        'An attempt ran out of time before this change could be stored, and cannot reopen, so nothing was stored. ' +
          'Send the change again, with another attempt for whoever needs one.',
      );
    }
  }

  /** Resolves once the changes that arrived before `time` are done. It is undefined if none is under way. */
  before(time: number): Promise<unknown> | undefined {
    const done = this.underWay.filter(({ arrivedAt }) => arrivedAt < time).at(-1)?.done;
    return done && resume(done);
  }
}
