import { formatCount } from '../limits';
import { type Allowance, RateLimited } from './allowance';

/** The time that a plain request may take. The limit on requests a second already pays for that much. */
const PLAIN_MS = 1;
/** For the bodies that a caller is sending, and the answers that it has not read yet. */
const MAX_HELD_BYTES = 48 * 1024 * 1024;

/** What one caller may use and now holds. A caller is one token, or everyone at one address who has none. */
export class Share {
  requests = 0;
  bytes = 0;

  /** The allowances are in milliseconds of the request thread and in bytes. They are absent when rate limits are off. */
  constructor(
    readonly isAnonymous: boolean,
    readonly time?: Allowance,
    readonly disk?: Allowance,
  ) {}
}

/** An anonymous game's own small allowance of time, which it keeps however much its address has used. */
export interface GameTime {
  hasTime(): boolean;
  spend(ms: number): void;
}

/** What one request, or one event of a stream, costs its caller. */
export class Account {
  gameTime?: GameTime;
  private freeMs = PLAIN_MS;
  private heldBytes = 0;
  private holder?: Share;
  private closing?: AbortController;
  private isClosed = false;

  /** The share changes once, if the request's token turns out to be valid. */
  constructor(public share: Share) {}

  /** Aborts when the request is over, which is early if its client hangs up. */
  get closed(): AbortSignal {
    this.closing ??= new AbortController();
    if (this.isClosed) this.closing.abort();
    return this.closing.signal;
  }

  /** Refuses to start work for a caller who has not paid for earlier work yet. */
  requireTime(): void {
    const { time } = this.share;
    const wait = time?.waitFor(0);
    if (!time || !wait || this.gameTime?.hasTime()) return;
    const used = `Your requests have used more than their ${formatCount(time.perSecond)} ms of the server's time a second.`;
    throw new RateLimited(`${used} Wait ${wait} s, and send fewer large ones.`, wait);
  }

  chargeTime(ms: number): void {
    const extra = ms - this.freeMs;
    this.freeMs = Math.max(0, -extra);
    if (extra <= 0) return;
    this.share.time?.spend(extra);
    this.gameTime?.spend(extra);
  }

  /** Pays for bytes that are about to be stored, or refuses them. */
  chargeDisk(bytes: number): void {
    const { disk } = this.share;
    const wait = disk?.waitFor(bytes);
    if (wait) {
      throw new RateLimited(
        `You are storing games and moves too fast. Nothing was stored. Wait ${wait} s.`,
        wait,
      );
    }
    disk?.spend(bytes);
  }

  /** Counts memory against the caller until it is released, and says whether there was room. */
  hold(bytes: number): boolean {
    const holder = (this.holder ??= this.share);
    if (this.isClosed || (holder.bytes > 0 && holder.bytes + bytes > MAX_HELD_BYTES)) return false;
    holder.bytes += bytes;
    this.heldBytes += bytes;
    return true;
  }

  release(): void {
    if (this.holder) this.holder.bytes -= this.heldBytes;
    this.heldBytes = 0;
  }

  close(): void {
    this.isClosed = true;
    this.release();
    this.closing?.abort();
  }
}
