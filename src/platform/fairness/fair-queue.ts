/**
 * Orders callers so that each gets an equal share of something's time: start-time fair queueing.
 * Whoever has lately had least goes first, and being idle saves nothing up.
 */
export class FairQueue<Caller extends object> {
  private readonly waiting: { readonly caller: Caller; readonly start: number }[] = [];
  private readonly finishes = new WeakMap<Caller, number>();
  private clock = 0;

  get first(): Caller | undefined {
    return this.waiting.at(0)?.caller;
  }

  add(caller: Caller): void {
    const start = this.nextStartOf(caller);
    // Only the few heavy callers are passed.
    let index = this.waiting.length;
    while (index > 0 && this.waiting[index - 1].start > start) index--;
    if (index === this.waiting.length) this.waiting.push({ caller, start });
    else this.waiting.splice(index, 0, { caller, start });
  }

  /** Gives a caller who has just been taken another go. */
  putBack(caller: Caller): void {
    this.waiting.unshift({ caller, start: Math.min(this.clock, this.waiting.at(0)?.start ?? Infinity) });
  }

  /** Removes the first caller, or the first who is ready. */
  take(isReady?: (caller: Caller) => boolean): Caller | undefined {
    const index = isReady ? this.waiting.findIndex(({ caller }) => isReady(caller)) : 0;
    const taken =
      index > 0 ? this.waiting.splice(index, 1)[0] : index === 0 ? this.waiting.shift() : undefined;
    if (taken) this.clock = Math.max(this.clock, taken.start);
    return taken?.caller;
  }

  charge(caller: Caller, ms: number): void {
    this.finishes.set(caller, this.nextStartOf(caller) + ms);
  }

  private nextStartOf(caller: Caller): number {
    return Math.max(this.clock, this.finishes.get(caller) ?? 0);
  }
}
