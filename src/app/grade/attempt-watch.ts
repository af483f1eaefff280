import { setTimeout as sleep } from 'node:timers/promises';
import { NO_USAGE } from '../../platform/process/meter';
import type { AttemptState, PrivateServer } from './private-server';

const POLL_MS = 200;
/** Time to print the feedback and exit, once nothing can change the marks. */
const GRACE_MS = 2_000;
/** The client's own time is sampled, and falls a little short of the clock's even on an idle machine. */
const TOLERANCE = { share: 0.1, ms: 150 };

/**
 * Follows an attempt in its client's own time. The attempt's deadline goes by the real clock, so on a busy machine it
 * comes too soon. The client then runs on for the time that it is owed, to show whether it had more to do.
 */
export class AttemptWatch {
  /** What the client has used so far. Whoever runs it keeps this up to date. */
  usage = NO_USAGE;
  status?: AttemptState['status'];
  /** The client was still at work when a deadline came that an idle machine would not have reached. */
  wasCutShort = false;
  private ownMsAtStart = 0;

  constructor(
    private readonly server: PrivateServer,
    private readonly timeLimitMs: number,
  ) {}

  /** Settles when the client has had its grace. It is rejected once `signal` aborts, or if the server dies. */
  async untilGraceIsOver(signal: AbortSignal): Promise<void> {
    const pause = (): Promise<void> => sleep(POLL_MS, undefined, { signal });
    do {
      await pause();
      await this.look();
    } while (this.status !== 'finished' && (this.status !== 'out-of-time' || this.isOwedTime()));

    // The server's time, such as for scoring, is no part of the grace.
    const clientMs = (): number => this.usage.ownMs - this.usage.serverMs;
    for (const until = clientMs() + GRACE_MS; clientMs() < until;) await pause();
  }

  /** A client that `hasExited` by itself may have done so because it saw the deadline pass. */
  async look(hasExited = false): Promise<void> {
    const state = await this.server.attemptState();
    // The attempt began after the last look, and the client has since had no more than the clock shows.
    if (!this.status) this.ownMsAtStart = Math.max(this.ownMsAtStart, this.usage.ownMs - (state?.ageMs ?? 0));
    if (!state) return;
    this.status = state.status;
    this.wasCutShort ||=
      this.status === 'out-of-time' && (state.wasAskedLate || hasExited) && this.isOwedTime();
  }

  private isOwedTime(): boolean {
    const hadMs = this.usage.ownMs - this.ownMsAtStart;
    return hadMs < this.timeLimitMs * (1 - TOLERANCE.share) - TOLERANCE.ms;
  }
}
