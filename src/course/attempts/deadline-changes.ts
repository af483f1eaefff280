import { resume } from '../../platform/fairness/scheduler';

/**
 * Runs the changes that move deadlines in the order of their arrival. Each counts from the moment when it arrived,
 * however long its commit takes, so no attempt may be closed while a change that came before its deadline is under way.
 */
export class DeadlineChanges {
  private readonly underWay: { arrivedAt: number; done: Promise<unknown> }[] = [];

  run<T>(change: (arrivedAt: number) => Promise<T>): Promise<T> {
    const arrivedAt = Date.now();
    const result = resume(this.underWay.at(-1)?.done ?? Promise.resolve())
      .then(() => change(arrivedAt))
      .finally(() => this.underWay.shift());
    this.underWay.push({ arrivedAt, done: result.catch(() => undefined) });
    return result;
  }

  /** Resolves once the changes that arrived before `time` are done. It is undefined if none is under way. */
  before(time: number): Promise<unknown> | undefined {
    const done = this.underWay.filter(({ arrivedAt }) => arrivedAt < time).at(-1)?.done;
    return done && resume(done);
  }
}
